/** Questions about the codebase, the node and the server. */
import { fromJson, isHash, PuppetHash, type Value } from '../../../values';
import { serverSettings } from '../../evaluation/server-settings';
import { structuredPathOf } from '../../legacy-facts';
import type { Answers, Bridge } from '../bridge';

function fact({ environment: { node } }: Bridge, name: string | undefined): Value {
  if (name === undefined)
    return new PuppetHash(Object.entries(node.facts).map(([key, json]) => [key, fromJson(json)]));
  const [first = '', ...rest] = Object.hasOwn(node.facts, name) ? [name] : name.toLowerCase().split('.');
  const root = fromJson((Object.hasOwn(node.facts, first) ? node.facts[first] : null) ?? null);
  return rest.reduce<Value>((value, key) => (isHash(value) ? (value.get(key) ?? null) : null), root);
}

export const ENVIRONMENT_ANSWERS: Answers = {
  kind: (fields, { files }) => files.kind(fields.string()) ?? null,

  module(fields, { files, environment }) {
    const module = environment.modules.load(fields.string());
    return module ? files.serverPath(module.path) : null;
  },
  modules: (_fields, { environment: { modules } }) =>
    modules.all().flatMap(({ name }) => modules.load(name)?.name ?? []),
  modulepath: (_fields, { files, environment }) =>
    environment.modules.directories.map((folder) => files.serverPath(folder)),

  version: (_fields, { environment }) => environment.dialect.version,
  setting: (fields, { environment }) => serverSettings(environment).get(fields.string()) ?? null,
  facts: (_fields, bridge) => fact(bridge, undefined),
  /** A type's code runs on the agent. For other code, the node's fact is only a placeholder for the server's. */
  facter(fields, bridge) {
    const name = fields.optional('string');
    // Facter still answers to the legacy names, which Puppet 8 only leaves out of what it sends.
    const path =
      name === undefined || bridge.environment.dialect.legacyFacts ? undefined : structuredPathOf(name);
    const ofNode = fact(bridge, name) ?? (path ? fact(bridge, path.join('.')) : null);
    if (bridge.state.mark === undefined) return ofNode;
    const key = name === undefined ? 'Facter.to_hash' : `Facter.value(${name})`;
    const message = `${key} describes the Puppet server, whose facts are not known. The node's stand in for them.`;
    return bridge.machine.ask({ kind: 'environment', key, message }, ofNode);
  },
  /** Gives the setting as it was. */
  overlook(fields, { machine }) {
    const before = machine.overlooks;
    machine.overlooks = fields.flag();
    return before;
  },
  certname: (_fields, { environment }) => environment.node.name,
};
