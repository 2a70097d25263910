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
