/** Questions about the codebase, the node and the server. */
import { fromJson } from '../../../values/json';
import { isHash, PuppetHash, type Value } from '../../../values/value';
import { serverSettings } from '../../evaluation/server-settings';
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
    const module = environment.modules.find(fields.string());
    return module ? files.serverPath(module.path) : null;
  },
  modules: (_fields, { environment }) => environment.modules.all().map(({ name }) => name),
  modulepath: (_fields, { files, environment }) =>
    environment.modules.directories.map((folder) => files.serverPath(folder)),

  version: (_fields, { environment }) => environment.dialect.version,
  setting: (fields, { environment }) => serverSettings(environment).get(fields.string()) ?? null,
  fact: (fields, bridge) => fact(bridge, fields.optional('string')),
  certname: (_fields, { environment }) => environment.node.name,
};
