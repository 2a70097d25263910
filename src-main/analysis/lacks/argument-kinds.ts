/** What well-known functions and resource attributes want. */
import type { Kind } from './shape';

/** Each function with the position that is meant, or none for all of them. */
const ARGUMENTS: readonly [Kind, string][] = [
  [
    'hash',
    'create_resources/1 create_resources/2 ensure_resources/1 ensure_resource/2 validate_hash merge deep_merge',
  ],
  ['hash', 'stdlib::merge keys/0 values/0 has_key/0 join_keys_to_values/0 dig/0 get/0 epp/1 is_hash'],
  [
    'array',
    'validate_array join/0 concat union unique flatten sort/0 member/0 prefix/0 suffix/0 difference is_array',
  ],
  [
    'array',
    'include contain require realize ensure_packages/0 stdlib::ensure_packages/0 each/0 map/0 filter/0 reduce/0',
  ],
  ['array', 'any/0 all/0 slice/0 reverse/0'],
  ['path', 'validate_absolute_path dirname/0 basename/0'],
  ['boolean', 'validate_bool str2bool bool2str/0 bool2num'],
  ['digits', 'Integer/0 Numeric/0 Float/0 validate_integer/0 validate_numeric/0 fqdn_rand/0 scanf/0'],
  ['version', 'versioncmp SemVer'],
  ['text', 'validate_string split/0 regsubst/0'],
];

export function kindOfArgument(name: string, position: number): Kind | undefined {
  const wanted = [name, `${name}/${position}`];
  return ARGUMENTS.find(([, calls]) => calls.split(' ').some((call) => wanted.includes(call)))?.[0];
}

/** These give back their argument, or much the same. */
export const HANDING_ON = new Set(
  'Sensitive unwrap pick pick_default chomp strip downcase upcase String assert_type lest'.split(' '),
);

/** Of the types that Puppet has built in. The title goes by the name `title`. */
export function kindOfAttribute(type: string, attribute: string): Kind | undefined {
  const isPath = type === 'file' ? ['title', 'path', 'target'] : ['cwd', 'creates', 'home', 'shell'];
  if (isPath.includes(attribute)) return 'path';
  return attribute === 'content' ? 'text' : undefined;
}
