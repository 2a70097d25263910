import { defineCommand } from '../command';
import { reportComparison } from '../comparison';
import { DIFF_OPTIONS, requestOf, withOwnNames } from '../diff-options';

export const command = defineCommand({
  args: ['DIR'],
  details:
    'Exit status: 1 a node is broken; 2 a node is changed or fixed; 3 no difference was found, but a node is\n' +
    'incomplete or the effect of an edited file is not known; 0 no differences.',
  options: DIFF_OPTIONS,
  async run([dir], given) {
    const options = withOwnNames(given);
    return reportComparison(dir, await requestOf(options), options);
  },
});
