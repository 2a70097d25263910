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
import type { Dialect } from '../dialects/dialect';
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

/** The default of the setting `digest_algorithm`. */
export const digestAlgorithmOf = ({ puppet }: Pick<Dialect, 'puppet'>): string =>
  puppet < '7' ? 'md5' : 'sha256';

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

const legacyFqdn = ({ variables }: CallContext): Value => variables.get('::fqdn') ?? null;

function structuredFqdn({ variables }: CallContext): Value {
  const facts = variables.get('::facts');
  return isHash(facts) ? dig(facts, ['networking', 'fqdn']) : null;
}

const fqdnRandFrom = (fqdnOf: (context: CallContext) => Value): Builtin =>
  onOldApi(
    builtin('fqdn_rand', FQDN_RAND_DOC, [
      contextual(
        '(Variant[Numeric, String] $bound, Any $seed?, Any *$ignore_case) >> Integer[0]',
        (context, given: Numeric | string, seed: Value = null, ignoreCase: Value = false) => {
          const [fqdn, bound] = [fqdnOf(context), boundOf(given)];
          const name = isTruthy(ignoreCase) && typeof fqdn === 'string' ? downcase(fqdn) : fqdn;
          return randomFrom([name, bound, seed], bound);
        },
      ),
    ]),
  );

export const FQDN_RAND = fqdnRandFrom(structuredFqdn);

export const PUPPET_6_FQDN_RAND = fqdnRandFrom(legacyFqdn);

function randomFromSeeds(context: CallContext, given: Numeric | string, ...seeds: Value[]): bigint {
  const bound = boundOf(given);
  return randomFrom(
    [legacyFqdn(context), ...(context.dialect.randomSeedHasBound ? [bound] : []), seeds],
    bound,
  );
}

const WITH_SEEDS = '(Variant[Numeric, String] $bound, Any *$seeds)';

/** Up to Puppet 5, every further argument is part of the seed. */
export const PUPPET_5_FQDN_RAND = onOldApi(
  builtin('fqdn_rand', FQDN_RAND_DOC, [contextual(`${WITH_SEEDS} >> Integer[0]`, randomFromSeeds)]),
);

export const PUPPET_3_FQDN_RAND = builtin('fqdn_rand', FQDN_RAND_DOC, [
  contextual(`${WITH_SEEDS} >> String`, (context, given: Numeric | string, ...seeds: Value[]) =>
    String(randomFromSeeds(context, given, ...seeds)),
  ),
]);
