import { firstGiven, flatten, type BackendContext, type DataFormat } from '../../hiera';
import {
  describeMismatch,
  isHash,
  isInstance,
  isType,
  PuppetError,
  PuppetHash,
  rubyToS,
  type Value,
} from '../../values';
import type { Block, CallContext } from '../context';
import { builtin, contextual, contextualWithBlock, type Builtin } from '../functions/declare';
import { inTree } from '../loading/server-paths';
import { backendOf } from './backend-object';

const NAME = 'Variant[String, Array[String]]';
const MERGE = 'Variant[String[1], Hash[String, Scalar]]';
const OPTIONS = `value_type => Optional[Type], default_value => Any, override => Optional[Hash[String, Any]], default_values_hash => Optional[Hash[String, Any]], merge => Optional[${MERGE}]`;

function positional(
  context: CallContext,
  block: Block | undefined,
  name: Value,
  type: Value = null,
  merge: Value = null,
  ...fallback: Value[]
): Value {
  const options = PuppetHash.of({ value_type: type, merge });
  return lookUp(
    context,
    block,
    name,
    fallback[0] === undefined ? options : options.set('default_value', fallback[0]),
  );
}

const lookup = builtin(
  'lookup',
  'Looks a key up in Hiera, with a type to check, a way to merge and a default.',
  [
    contextualWithBlock(
      `(${NAME} $name, Type $value_type?, ${MERGE} $merge?, &block(1)?) >> Any`,
      positional,
    ),
    contextualWithBlock(
      `(${NAME} $name, Optional[Type] $value_type, Optional[${MERGE}] $merge, Any $default_value) >> Any`,
      positional,
    ),
    contextualWithBlock(
      `(Struct[{name => ${NAME}, ${OPTIONS}}] $options, &block(1)?) >> Any`,
      (context, block: Block | undefined, options: PuppetHash) =>
        lookUp(context, block, options.get('name') ?? null, options),
    ),
    contextualWithBlock(`(${NAME} $name, Struct[{${OPTIONS}}] $options, &block(1)?) >> Any`, lookUp),
  ],
);

function lookUp(context: CallContext, block: Block | undefined, name: Value, options: PuppetHash): Value {
  const keys = flatten(name).map(rubyToS);
  const [overrides, defaults] = [options.get('override'), options.get('default_values_hash')].map((hash) =>
    isHash(hash) ? hash : undefined,
  );
  const type = options.get('value_type') ?? null;
  const fits = (value: Value): boolean => !isType(type) || isInstance(type, value);
  function checked(subject: string, value: Value): Value {
    if (fits(value) || !isType(type)) return value;
    throw new PuppetError(
      'type-mismatch',
      `${subject} has the wrong type: lookup() ${describeMismatch(type, value)}`,
    );
  }
  for (const key of keys) {
    const find = (): Value | undefined =>
      context.data.lookup(context, key, options.get('merge') ?? null, { overrides, defaults });
    const value = firstGiven(overrides?.get(key), find, undefined);
    if (value !== undefined) return checked(`The value of '${key}'`, value);
  }
  const listed = keys.find((key) => defaults?.has(key));
  const unlisted = (): Value | undefined => (block ? block.call([name]) : options.get('default_value'));
  const fallback = listed === undefined ? unlisted() : defaults?.get(listed);
  if (fallback !== undefined) return checked('The default value', fallback);
  return context.data.notFound(context, 'lookup', keys, fits);
}

function backendIn(value: Value): BackendContext {
  const backend = backendOf(value);
  if (backend) return backend;
  throw new PuppetError(
    'bad-arguments',
    'A Hiera backend takes the Puppet::LookupContext that Hiera gave its caller',
  );
}

function dataFunction(format: DataFormat, title: string): Builtin {
  return builtin(`${format}_data`, `The Hiera backend that reads a ${title} file.`, [
    contextual(
      '(Struct[{path => String[1]}] $options, Any $context) >> Hash',
      (context, options: PuppetHash, backend: Value) =>
        backendIn(backend).readHash(inTree(context.settings, rubyToS(options.get('path') ?? '')), format),
    ),
  ]);
}

const eyamlLookupKey = builtin(
  'eyaml_lookup_key',
  'The Hiera backend that reads a YAML file with encrypted values.',
  [
    contextual(
      '(String[1] $key, Hash[String[1], Any] $options, Any $context) >> Any',
      (context, key: string, options: PuppetHash, backend: Value) => {
        const path = options.get('path');
        if (typeof path !== 'string')
          throw new PuppetError('bad-arguments', "eyaml_lookup_key needs the option 'path'");
        return backendIn(backend).readSecret(key, inTree(context.settings, path), options);
      },
    ),
  ],
);

export const LOOKUP_FUNCTIONS: readonly Builtin[] = [
  lookup,
  dataFunction('yaml', 'YAML'),
  dataFunction('json', 'JSON'),
  dataFunction('hocon', 'HOCON'),
  eyamlLookupKey,
];
