/** Accounts that systemd-sysusers makes, from files that the catalog puts in place. */
import type { OrderNode } from '../../agent';
import { findModuleFile } from '../../compiler/loading';
import { isArray, Sensitive } from '../../values';
import type { Evidence } from '../finding';

const SYSUSERS_FILE = /\/sysusers\.d\/[^/]+\.conf$/;

function textOf({ parameters }: OrderNode, { compilation: { environment } }: Evidence): string {
  const given = parameters.get('content');
  const content = given instanceof Sensitive ? given.value : given;
  if (typeof content === 'string') return content;
  const source = parameters.get('source') ?? [];
  const [path] = (isArray(source) ? source : [source]).flatMap((url) => {
    const name = typeof url === 'string' ? /^puppet:\/\/[^/]*\/modules\/(.+)/.exec(url)?.[1] : undefined;
    return (name && findModuleFile(environment, 'files', name)) || [];
  });
  return (path && environment.tree.readText(path)) || '';
}

/** See sysusers.d(5). A user gets a group of its own name unless its ID, as in `42:games`, gives another. */
function accountsOn(line: string): string[] {
  const [type, name, third = '-'] = line
    .trim()
    .split(/\s+/)
    .map((field) => field.replace(/^["']|["']$/g, ''));
  if (type === 'g') return [`Group[${name}]`];
  if (type === 'm') return [`User[${name}]`, `Group[${third}]`];
  if (type !== 'u' && type !== 'u!') return [];
  return third.includes(':') ? [`User[${name}]`] : [`User[${name}]`, `Group[${name}]`];
}

/** As references. */
export function sysusersAccounts(evidence: Evidence): Set<string> {
  const files = evidence.graph.nodes.filter(
    ({ type, title, parameters }) =>
      type === 'File' &&
      SYSUSERS_FILE.test(String(parameters.get('path') ?? title)) &&
      parameters.get('ensure') !== 'absent',
  );
  return new Set(files.flatMap((file) => textOf(file, evidence).split('\n').flatMap(accountsOn)));
}
