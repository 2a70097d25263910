import { serveEditor } from '../../lsp/server';
import { SETTINGS_OPTIONS, settingsOf } from '../codebase-options';
import { defineCommand } from '../command';

export const command = defineCommand({
  args: [],
  details:
    'Speaks the Language Server Protocol on standard input and output. Your editor starts it, and it finds\n' +
    'the codebase around each file that you open.',
  options: {
    stdio: { help: 'Changes nothing; many editors pass it' },
    clientProcessId: { value: 'PID', help: 'End when this process does' },
    ...SETTINGS_OPTIONS,
  },
  run(_, options) {
    // A bad option is told now, and not with the first file.
    settingsOf('.', options);
    return serveEditor({ jobs: options.jobs, settingsFor: (root) => settingsOf(root, options) });
  },
});
