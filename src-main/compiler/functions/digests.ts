import { createHash } from 'node:crypto';
import { bytesOfString } from '../../source';
import {
  downcase,
  isHash,
  isTruthy,
  leadingInteger,
  PuppetError,
  truncate,
  type Numeric,
  type Value,
} from '../../values';
import type { CallContext } from '../context';
import { join } from './collections';
import { builtin, contextual, overload, type Builtin } from './declare';
import { dig } from './navigation';
import { onOldApi } from './old-api';
import { seededRandom } from './ruby-random';

const hexDigest = (algorithm: string, text: string): string =>
  createHash(algorithm).update(bytesOfString(text)).digest('hex');

export function digestFunction(name: string, algorithm = name): Builtin {
  const doc = `Gives the ${algorithm.toUpperCase()} hash of a string, in hexadecimal.`;
  return onOldApi(
    builtin(name, doc, [overload('(String $text) >> String', (text: string) => hexDigest(algorithm, text))]),
  );
}

const FQDN_RAND_DOC =
  'Gives a number from 0 up to a bound that looks random, but is always the same for one node and seed.';

function boundOf(given: Numeric | string): bigint {
  const bound = typeof given === 'string' ? leadingInteger(given) : truncate(given);
  if (bound < 1n)
    throw new PuppetError('bad-arguments', `'fqdn_rand' needs a bound of at least 1, got ${bound}`);
  return bound;
}

const randomFrom = (parts: readonly Value[], bound: bigint): bigint =>
  seededRandom(BigInt(`0x${hexDigest('md5', join(parts, ':'))}`), bound);

function fqdnRand(
  context: CallContext,
  given: Numeric | string,
  seed: Value = null,
  ignoreCase: Value = false,
): Value {
  const facts = context.variables.get('::facts');
  const fqdn = isHash(facts) ? dig(facts, ['networking', 'fqdn']) : null;
  const bound = boundOf(given);
  return randomFrom(
    [isTruthy(ignoreCase) && typeof fqdn === 'string' ? downcase(fqdn) : fqdn, bound, seed],
    bound,
  );
}

export const FQDN_RAND = onOldApi(
  builtin('fqdn_rand', FQDN_RAND_DOC, [
    contextual('(Variant[Numeric, String] $bound, Any $seed?, Any *$ignore_case) >> Integer[0]', fqdnRand),
  ]),
);

/** Puppet 3 leaves the bound out of the seed, and gives a string. */
export const LEGACY_FQDN_RAND = builtin('fqdn_rand', FQDN_RAND_DOC, [
  contextual(
    '(Variant[Numeric, String] $bound, Any *$seeds) >> String',
    (context, given: Numeric | string, ...seeds: Value[]) =>
      String(randomFrom([context.variables.get('::fqdn') ?? null, seeds], boundOf(given))),
  ),
]);
