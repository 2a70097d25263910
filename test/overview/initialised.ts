import { parse } from 'yaml';
import { openWorkbench, type Files } from '../support/workbench';

/** Plans and saves, and then looks at the fleet afresh. */
export async function initialised(files: Files) {
  const workbench = await openWorkbench(files);
  const plan = await workbench.call('init/plan', {});
  await workbench.call('init/save', plan);
  const { nodes } = await workbench.call('overview/survey', {});
  async function noticesOf(node: string) {
    const { catalog } = await workbench.reportOf({ node });
    return catalog?.resources.filter(({ type }) => type === 'Notify').map(({ title }) => title);
  }
  const statuses = Object.fromEntries(nodes.map(({ name, status }) => [name, status]));
  return { ...workbench, plan, madeUp: parse(plan.text).madeUp, statuses, noticesOf };
}

export const site = (code: string): Files => ({ 'manifests/site.pp': `node a { ${code} }` });
