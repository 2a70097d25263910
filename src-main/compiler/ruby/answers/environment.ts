/** Questions about the codebase, the node and the server. */
import { childOf } from '../../../source/paths';
import { PuppetError } from '../../../values/error';
import { fromJson } from '../../../values/json';
import { isHash, PuppetHash, type Value } from '../../../values/value';
import { serverSettings } from '../../evaluation/server-settings';
import { coreType } from '../../resource-types';
import type { Answer, Bridge } from '../bridge';

const DECLARES_ATTRIBUTES = /\bnew(?:param|property)\b/;

/** Of two providers with one name, the first module's counts. */
function providerFiles({ files, environment }: Bridge, type: string): string[] {
  const byName = new Map<string, string>();
  for (const folder of files.inLibraries(`puppet/provider/${type}`, 'directory'))
    for (const { name } of environment.tree.list(folder) ?? [])
      if (name.endsWith('.rb') && !byName.has(name)) byName.set(name, childOf(folder, name));
  return [...byName.values()];
}

function fact({ environment: { node } }: Bridge, name: string | undefined): Value {
  if (name === undefined)
    return new PuppetHash(Object.entries(node.facts).map(([key, json]) => [key, fromJson(json)]));
  const [first = '', ...rest] = Object.hasOwn(node.facts, name) ? [name] : name.toLowerCase().split('.');
  const root = fromJson((Object.hasOwn(node.facts, first) ? node.facts[first] : null) ?? null);
  return rest.reduce<Value>((value, key) => (isHash(value) ? (value.get(key) ?? null) : null), root);
}

export const ENVIRONMENT_ANSWERS: Readonly<Record<string, Answer>> = {
  source(fields, bridge) {
    const { tree } = bridge.environment;
    const path = fields.string();
    const file = bridge.files.treePath(path);
    const source = tree.readText(file);
    if (source === undefined)
      throw new PuppetError('ruby-error', tree.obstacle(file)?.message ?? `There is no ${file}.`);
    const key = `${path} ${tree.contentId(file)}`;
    return [key, bridge.sourceToSend({ key, path, source })];
  },
  'file?': (fields, { files }) => files.kind(fields.string()) === 'file',
  library(fields, { files }) {
    const [file] = files.inLibraries(fields.string(), 'file');
    return file === undefined ? null : files.serverPath(file);
  },

  /** The path of a module's type, or the attributes and keys of one of ours. */
  'resource-type'(fields, { files, environment: { settings } }) {
    const name = fields.string();
    const known = coreType(name, { puppet: settings.puppet, bundled: settings.bundledTypes });
    const [file] = known?.origin === 'core' ? [] : files.inLibraries(`puppet/type/${name}.rb`, 'file');
    if (file !== undefined) return files.serverPath(file);
    return known ? [[...known.attributes.keys()], known.keyAttributes] : null;
  },
  providers: (fields, bridge) =>
    providerFiles(bridge, fields.string()).map((file) => bridge.files.serverPath(file)),
  'providers-with-attributes': (fields, bridge) =>
    providerFiles(bridge, fields.string())
      .filter((file) => DECLARES_ATTRIBUTES.test(bridge.environment.tree.readText(file) ?? ''))
      .map((file) => bridge.files.serverPath(file)),

  module(fields, { files, environment }) {
    const module = environment.modules.find(fields.string());
    return module ? files.serverPath(module.path) : null;
  },
  modules: (_fields, { environment }) => environment.modules.all().map(({ name }) => name),
  modulepath: (_fields, { files, environment }) =>
    environment.modules.directories.map((folder) => files.serverPath(folder)),

  version: (_fields, { environment }) => environment.dialect.version,
  setting: (fields, { environment }) => serverSettings(environment).get(fields.string()) ?? null,
  certname: (_fields, { environment }) => environment.node.name,
  fact: (fields, bridge) => fact(bridge, fields.optional('string')),
};
