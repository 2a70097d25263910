/** Vagrant, rspec-puppet and octocatalog-diff are set up in Ruby, which is parsed and never run. */
import type { Json } from '../../../src-shared/catalog';
import { isObject, type JsonObject } from '../../../src-shared/settings';
import { callsIn, literalSettingsIn } from '../../ruby/parse';
import { savedText, type SourceTree } from '../../source';
import { hashOf, textsOf } from './reading';
import type { SetUp } from './set-up';

/** octocatalog-diff's `name=value` or `name=(type)value`. */
const factOf = (override: string): JsonObject => {
  const [, name, type, text = ''] = /^(\w+)=(?:\((\w+)\))?(.*)$/s.exec(override) ?? [];
  const isNumber = (type === 'integer' || type === 'fixnum') && /^\d{1,15}$/.test(text);
  const value = type === 'boolean' ? text === 'true' : isNumber ? Number(text) : text;
  return name === undefined ? {} : { [name]: value };
};

/** Such as `CentOS 7`. */
function platformOf(facts: JsonObject): string[] {
  const os = hashOf(facts.os);
  const [name] = textsOf(
    [os.name, facts.operatingsystem, os.family, facts.osfamily].map((each) => each ?? null),
  );
  const [release = ''] = textsOf(
    hashOf(os.release).major ?? facts.operatingsystemmajrelease ?? facts.operatingsystemrelease,
  );
  return name === undefined ? [] : [`${name} ${release}`.trim()];
}

export function rubySetUp(tree: SourceTree, file: string): SetUp {
  const text = savedText(tree.readBytes(file));
  const settings = literalSettingsIn(text);
  const valuesOf = (...names: string[]): Json[] =>
    settings.filter(({ name }) => names.includes(name)).map(({ value }) => value);
  const texts = (...names: string[]): string[] => valuesOf(...names).flatMap(textsOf);
  const [folder] = texts('manifests_path', 'manifest_dir');
  const [manifest] = texts('manifest_file', 'manifest');
  const facts = valuesOf('facter', 'default_facts', 'facts', 'default_node_params', 'node_params').filter(
    isObject,
  );
  const subject = file.endsWith('_spec.rb') ? (callsIn(text, 'describe')[0]?.subject ?? '') : undefined;
  return {
    file,
    isForOneClass: subject !== undefined,
    matrix: subject
      ? facts.flatMap(platformOf).map((platform) => [subject.replace(/^::/, ''), platform])
      : [],
    facts: [
      ...facts,
      ...texts('fact_override', 'to_fact_override', 'fact_override_in', 'to_fact_override_in').map(factOf),
    ],
    platforms: texts('box'),
    hieraConfig: texts('hiera_config_path', 'hiera_config')[0],
    dataFolder: texts('hiera_path')[0],
    serverRoot: texts('hiera_path_strip')[0],
    modulePath: texts('module_path').flatMap((path) => path.split(':')),
    manifest: [folder, manifest].filter(Boolean).join('/') || undefined,
  };
}
