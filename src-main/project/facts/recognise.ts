import { FailureError } from '../../../src-shared/failure';
import { someOf } from '../../../src-shared/fleet-wording';
import { isObject, type JsonObject } from '../../../src-shared/settings';
import type { FactSet } from './shapes';

const TEXT_FACTS = ['kernel', 'osfamily', 'operatingsystem', 'fqdn', 'clientcert', 'facterversion'];

const describesMachine = ({ os, networking, ...rest }: JsonObject): boolean =>
  TEXT_FACTS.some((name) => typeof rest[name] === 'string') ||
  (isObject(os) && typeof (os.family ?? os.name) === 'string') ||
  (isObject(networking) && typeof (networking.fqdn ?? networking.hostname) === 'string');

/** Any hash can be read as facts, but a machine's hold some that every Facter gives. Fails with `bad-facts`. */
export function requireMachineFacts(path: string, { name, facts }: FactSet): void {
  if (describesMachine(facts)) return;
  const keys = Object.keys(facts);
  const cause =
    keys.length === 0 ? 'it is empty' : `it has ${someOf(keys)}, but no fact such as os, kernel or fqdn`;
  throw new FailureError(
    'bad-facts',
    `${path} does not hold the facts of ${name ?? 'a machine'}: ${cause}. Import the output of 'facter --json --show-legacy'.`,
  );
}
