import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import type { RunInput } from '../../../../src-shared/api/runs';
import { FailureError } from '../../../../src-shared/failure';
import { formatOfFile, GRAPH_FORMAT_NAMES } from '../../../../src-shared/graph/formats';
import { viewOfRun } from '../../../../src-shared/runs/wording';
import { writeAtomically } from '../../../storage/atomic-write';
import { CODEBASE_OPTIONS, openCodebase } from '../codebase-options';
import { defineCommand, EXIT, usageError } from '../command';
import { note, print, printJson } from '../output';
import { runLines } from '../run-text';

async function inputOf(file: string): Promise<RunInput> {
  const bytes = await (file === '-' ? buffer(process.stdin) : readFile(file)).catch(
    ({ code }: NodeJS.ErrnoException) => {
      const reason =
        code === 'ENOENT' ? 'there is no such file' : code === 'EISDIR' ? 'it is a folder' : code;
      throw new FailureError('bad-run', `Cannot read ${file}: ${reason}.`);
    },
  );
  return { name: file === '-' ? 'standard input' : file, base64: bytes.toString('base64') };
}

const { 'all-nodes': _, ...NODE_OPTIONS } = CODEBASE_OPTIONS;

export const command = defineCommand({
  args: ['DIR', '[FILE...]'],
  details:
    "FILE is an agent's log, a pasted error or a last_run_report.yaml, and - is standard input. Several runs also show what changes every time.\n" +
    "With no FILE, it takes the imported site's reports: that of --node, or those of the runs that failed.",
  options: {
    format: { choices: ['text', 'json'], help: 'For people (the default) or scripts' },
    graph: { value: 'FILE', help: 'Also paint the run on its graph, in the format that the ending names' },
    verbose: { help: 'Do not cut long lists short' },
    ...NODE_OPTIONS,
  },
  async run([dir, ...files], options) {
    const { rev, graph: picture, verbose } = options;
    const [node, ...others] = options.node;
    if (others.length > 0) throw usageError('This command takes one node.');
    const format = picture === undefined ? undefined : formatOfFile(picture);
    if (picture !== undefined && !format)
      throw usageError(`The ending of ${picture} names none of ${GRAPH_FORMAT_NAMES.join(', ')}.`);
    const inputs = await Promise.all(files.filter((file) => file !== undefined).map(inputOf));
    const api = await openCodebase(dir, options);
    const runs = await api.call('runs/explain', { inputs, node, rev });

    if (options.format === 'json') await printJson(JSON.stringify({ runs }));
    else if (runs.length === 0) print("No node's latest run failed.");
    else for (const run of runs) print((await runLines(api, run, { rev, verbose })).join('\n'));

    const [first] = runs;
    if (picture !== undefined && format && first) {
      const graph = await api.call('graph/read', { node: first.node, rev });
      const job = { graph, view: viewOfRun(first), format };
      const { content, encoding, notices } = await api.call('graph/export', { ...job, theme: 'light' });
      writeAtomically(picture, Buffer.from(content, encoding));
      for (const notice of notices) note(notice);
    }
    return EXIT.fine;
  },
});
