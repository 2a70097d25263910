import type { Lack } from '../../src-shared/diagnostic';

/** Something that a node tells the server about itself. */
export interface NodeVariable extends Pick<Lack, 'name'> {
  readonly kind: 'fact' | 'extension';
}

/** Puppet sets these itself, so no fact can. */
const PUPPET_S_OWN =
  /^(trusted|server_facts|settings|environment|module_name|caller_module_name|calling_\w+|title|name)\b/;

/** What a dotted variable such as `facts.os.family`, `site` or `trusted.extensions.pp_role` asks of a node. */
export function nodeVariable(dotted: string): NodeVariable | undefined {
  const [, extension] = /^trusted\.extensions\.["']?([\w.]+)["']?$/.exec(dotted) ?? [];
  if (extension) return { kind: 'extension', name: extension };
  const isFact = /^\w+(\.[\w-]+)*$/.test(dotted) && !PUPPET_S_OWN.test(dotted) && dotted !== 'facts';
  return isFact ? { kind: 'fact', name: dotted.replace(/^facts\./, '') } : undefined;
}

const KEYS = String.raw`(?:\[\s*['"][\w.-]+['"]\s*\])+`;

/** How a manifest reads a part of `$facts` or `$trusted`. */
export const STRUCTURED_READ = new RegExp(
  String.raw`\$\{?(?:::)?(?:facts|trusted)${KEYS}|\bfact\(\s*['"][\w.]+['"]`,
  'g',
);

/** Such a read, or any other variable, in Hiera's dotted form. */
export const dottedName = (read: string): string =>
  (read.replace(/^fact\(/, 'facts ').match(/[\w.-]+/g) ?? []).join('.');
