/** The part of Ruby's Marshal format that the bridge uses. */
export const MARSHAL_VERSION = [4, 8] as const;

/** The one class that may appear. Its payload is a marshalled array that starts with a tag. */
export const TAGGED_CLASS = 'Catwalk::Tagged';

export const FIXNUM_LIMIT = 2n ** 30n;

const ascii = (character: string): number => character.charCodeAt(0);

export const Code = {
  nil: ascii('0'),
  true: ascii('T'),
  false: ascii('F'),
  fixnum: ascii('i'),
  bignum: ascii('l'),
  plus: ascii('+'),
  minus: ascii('-'),
  float: ascii('f'),
  string: ascii('"'),
  symbol: ascii(':'),
  symbolLink: ascii(';'),
  objectLink: ascii('@'),
  withVariables: ascii('I'),
  array: ascii('['),
  hash: ascii('{'),
  userDefined: ascii('u'),
} as const;
