import { describePlan } from '../../../../src-shared/init-wording';
import { TEAM_SETTINGS_FILE } from '../../../../src-shared/settings';
import { CODEBASE_OPTIONS, openCodebase } from '../codebase-options';
import { defineCommand, EXIT, usageError } from '../command';
import { note, print, printJson, showProgress } from '../output';

export const command = defineCommand({
  args: ['DIR'],
  details:
    `Compiles the nodes again and again, and makes up what they lack. It prints ${TEAM_SETTINGS_FILE} as it would be,\n` +
    "with the guesses under 'madeUp'. A node that uses one is incomplete until you confirm it.",
  options: {
    write: { help: `Save ${TEAM_SETTINGS_FILE}, keeping the entries and comments that it has` },
    format: { choices: ['text', 'json'], help: 'How to print the result' },
    ...CODEBASE_OPTIONS,
  },
  async run([dir], options) {
    if (options.rev !== undefined)
      throw usageError('init is for the working tree, and so cannot go with --rev.');
    const api = await openCodebase(dir, options);
    const nodes = options.node.length > 0 ? options.node : undefined;
    const { baseId, ...plan } = await api
      .call('init/plan', { nodes }, ({ done, total, compiles }) =>
        showProgress(`Node ${done} of ${total}, compile ${compiles}`),
      )
      .finally(() => showProgress(''));
    const written = options.write && plan.isChanged;
    if (written) await api.call('init/save', { text: plan.text, baseId, hiera: plan.hiera });
    if (options.format === 'json') {
      await printJson(JSON.stringify({ ...plan, written }));
      return EXIT.fine;
    }
    if (plan.isChanged && !written) print(plan.text.trimEnd());
    if (plan.hiera && !written) note(`\n${plan.hiera.path}:\n${plan.hiera.text}`);
    const next = written
      ? `Saved ${TEAM_SETTINGS_FILE}.`
      : plan.isChanged
        ? 'Nothing was written: --write saves it.'
        : 'There is nothing to add.';
    const rest = plan.nodes.every(({ compiles, isRefused }) => compiles && !isRefused)
      ? ''
      : " 'catwalk nodes' then says what holds up the rest.";
    (plan.isChanged && !written ? note : print)([...describePlan(plan), next + rest].join('\n'));
    return EXIT.fine;
  },
});
