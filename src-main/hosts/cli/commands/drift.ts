import { FailureError } from '../../../../src-shared/failure';
import { SITE_SIDE } from '../../../../src-shared/site';
import { existingPathOf } from '../../../workbench/typed-paths';
import { CODEBASE_OPTIONS } from '../codebase-options';
import { defineCommand } from '../command';
import { choiceOf, IGNORE_OPTIONS, REPORT_OPTIONS } from '../diff-options';
import { reportComparison } from '../comparison';

function folderSide(name: string): { name: string; folder: string } {
  const folder = existingPathOf(name);
  if (folder === undefined) throw new FailureError('no-such-folder', `There is no folder ${name}.`);
  return { name, folder };
}

export const command = defineCommand({
  args: ['DIR'],
  details:
    "The site's catalogs come from the snapshot that 'catwalk import' took, and are the old side.\n" +
    'Exit status: 1 a node is broken; 2 a node differs; 3 no difference was found, but a node is incomplete or\n' +
    'not known to the code; 0 every node is identical.',
  options: {
    catalogs: { value: 'DIR', help: 'A folder of CERTNAME.json catalogs, in place of the snapshot' },
    ...REPORT_OPTIONS,
    ...IGNORE_OPTIONS,
    ...CODEBASE_OPTIONS,
  },
  run([dir], options) {
    const catalog = options.catalogs === undefined ? SITE_SIDE : folderSide(options.catalogs);
    return reportComparison(
      dir,
      { from: { catalog }, to: { rev: options.rev }, ...choiceOf(options) },
      options,
    );
  },
});
