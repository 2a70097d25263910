/** The built-in functions of Puppet 5 and 4, each made from those of the version after it. */
import { formatAsPuppet4, isHash, PuppetError, selectOverload, unaliased, isType } from '../../values';
import type { Block } from '../context';
import type { Builtin } from './declare';
import { PUPPET_5_FQDN_RAND } from './digests';

// prettier-ignore
const NEW_IN_6 = [
  'abs', 'camelcase', 'capitalize', 'ceiling', 'chomp', 'chop', 'compare', 'downcase', 'find_template', 'floor',
  'get', 'getvar', 'group_by', 'index', 'lstrip', 'max', 'min', 'partition', 'round', 'rstrip', 'size', 'sort',
  'strip', 'upcase',
];

// prettier-ignore
const NEW_IN_5 = [
  'all', 'annotate', 'any', 'call', 'convert_to', 'empty', 'flatten', 'join', 'keys', 'length',
  'module_directory', 'sha256', 'tree_each', 'unique', 'values',
];

type Change = (later: Builtin) => Builtin;

/** The same function, but it takes only these arguments. */
const narrowedTo =
  (...signatures: string[]): Change =>
  (later) => {
    const overloads = signatures.map((signature): Builtin['overloads'][number] => ({
      signature,
      run: (context, args, block) => later.call(context, args, block),
    }));
    return {
      ...later,
      overloads,
      call(context, args, block) {
        const arity = block && { min: block.minArguments, max: block.maxArguments };
        return selectOverload(later.name, overloads, args, arity).run(context, args, block);
      },
    };
  };

const onlyTrueCounts = (block: Block): Block => ({
  minArguments: block.minArguments,
  maxArguments: block.maxArguments,
  parameterCount: block.parameterCount,
  call: (args) => block.call(args) === true,
});

const IN_PUPPET_5: Readonly<Record<string, Change>> = {
  call: narrowedTo('(String $name, Any *$arguments, &block?) >> Any'),
  convert_to: narrowedTo('(Any $value, Type $type, &block(1)?) >> Any'),
  empty: narrowedTo('(Variant[Collection, String, Binary, Numeric, Undef] $value) >> Boolean'),
  filter: (later) => ({
    ...later,
    call: (context, args, block) => later.call(context, args, block && onlyTrueCounts(block)),
  }),
  fqdn_rand: () => PUPPET_5_FQDN_RAND,
  unwrap: narrowedTo('(Sensitive $value, &block?) >> Any'),
  versioncmp: narrowedTo('(String $left, String $right) >> Integer[-1, 1]'),
};

const IN_PUPPET_4: Readonly<Record<string, Change>> = {
  new: (later) => ({
    ...later,
    call(context, args, block) {
      const [type = null, value = null, formats] = args;
      const kind = isType(type) ? unaliased(type).kind : undefined;
      if (kind === 'Hash' && args.length > 2)
        throw new PuppetError('bad-arguments', `'new_hash' expects 1 argument, got ${args.length - 1}`);
      // This also checks the arguments, and the result against the type.
      let made = later.call(context, args, undefined);
      if (kind === 'String')
        made = formatAsPuppet4(
          value,
          typeof formats === 'string' || (formats && isHash(formats)) ? formats : undefined,
        );
      return block ? block.call([made]) : made;
    },
  }),
};

const earlier =
  (absent: readonly string[], changes: Readonly<Record<string, Change>>) =>
  (later: readonly Builtin[]): Builtin[] =>
    later.filter(({ name }) => !absent.includes(name)).map((each) => changes[each.name]?.(each) ?? each);

export const asInPuppet5 = earlier(NEW_IN_6, IN_PUPPET_5);

export const asInPuppet4 = earlier(NEW_IN_5, IN_PUPPET_4);
