/** A small codebase with the one node `a`, opened as the window would. */
import type { NodeDiff } from '../../src-shared/diff/change';
import { type Files, startWorkbench, temporaryFolder, temporaryHome } from '../support/workbench';

export const SITE = 'manifests/site.pp';
const HIERA =
  'version: 5\nhierarchy: [{name: node, path: "%{trusted.certname}.yaml"}, {name: common, path: common.yaml}]\n';
export const manifest = (code: string) => `node 'a' {\n${code}\n}\n`;

export async function opened(code: string, files: Files = {}) {
  temporaryHome();
  const { call, reportOf } = startWorkbench();
  await call('codebase/open', {
    path: temporaryFolder({ [SITE]: manifest(code), 'hiera.yaml': HIERA, ...files }),
  });
  async function changes(edits: Record<string, string>) {
    const diffs: NodeDiff[] = [];
    await call(
      'diff/run',
      { from: {}, to: { edits } },
      { onProgress: (step) => void (step.kind === 'node' && diffs.push(step.diff)) },
    );
    return diffs.flatMap(({ findings }) => findings);
  }
  const report = () => reportOf({ node: 'a' });
  const parameters = async (title: string) =>
    (await report()).catalog?.resources.find((each) => each.title === title)?.parameters;
  return { call, changes, report, parameters };
}
