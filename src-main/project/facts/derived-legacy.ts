/** `puppet facts show` and `facter` leave out the legacy facts, which an agent before Puppet 8 does send. */
import type { Json } from '../../../src-shared/catalog';
import { isObject, type JsonObject } from '../../../src-shared/settings';
import { fixedLegacyFacts, legacyFactsOfInterface, structuredPathOf } from '../../compiler';
import { toJson } from '../../values';
import { byName } from './key-order';

type Fact = [name: string, value: Json | undefined];

/** Every agent has these. Other legacy names, such as `id` or `zone`, may be a site's own facts. */
const SURE_SIGNS = ['osfamily', 'operatingsystem', 'operatingsystemrelease', 'fqdn', 'hostname', 'ipaddress'];
const FIRST_AGENT_WITHOUT = 8;
const FROM_LSB_RELEASE = ['lsbdistid', 'lsbdistcodename', 'lsbdistdescription'];
const MEGABYTE = 1024 * 1024;

function fieldsOf(value: Json | undefined): JsonObject {
  const fields = byName(value);
  return isObject(fields) ? fields : {};
}

const at = (facts: JsonObject, ...path: string[]): Json | undefined =>
  path.reduce<Json | undefined>((value, key) => fieldsOf(value)[key], facts);

/** Facts that have their legacy ones, or whose agent sends none, stay as they are. */
export function withLegacyFacts(facts: JsonObject): JsonObject {
  const agent = Number.parseInt(String(facts.puppetversion));
  if (agent >= FIRST_AGENT_WITHOUT || SURE_SIGNS.some((name) => Object.hasOwn(facts, name))) return facts;
  const derived = [...copies(facts), ...lists(facts), ...megabytes(facts), ...fingerprints(facts)].flatMap(
    ([name, value]): [string, Json][] =>
      value === undefined || value === null || Object.hasOwn(facts, name) ? [] : [[name, value]],
  );
  return { ...facts, ...Object.fromEntries(derived) };
}

const interfacesOf = (facts: JsonObject): JsonObject => fieldsOf(at(facts, 'networking', 'interfaces'));

/** Facter 4 knows `os.distro` without the program lsb_release, which Red Hat's systems seldom have. */
const mayHaveLsb = (facts: JsonObject): boolean =>
  at(facts, 'os', 'family') !== 'RedHat' || Number.parseInt(String(facts.facterversion)) < 4;

function copies(facts: JsonObject): Fact[] {
  const names = [
    ...fixedLegacyFacts().filter((name) => mayHaveLsb(facts) || !FROM_LSB_RELEASE.includes(name)),
    ...Object.keys(interfacesOf(facts)).flatMap(legacyFactsOfInterface),
    ...Object.keys(fieldsOf(facts.disks)).flatMap((disk) =>
      ['model', 'size', 'vendor'].map((property) => `blockdevice_${disk}_${property}`),
    ),
  ];
  return names.map((name) => {
    const path = structuredPathOf(name);
    return [name, path && at(facts, ...path)];
  });
}

function lists(facts: JsonObject): Fact[] {
  const interfaces = interfacesOf(facts);
  const models = at(facts, 'processors', 'models');
  const servers = Object.entries({ system: fieldsOf(facts.networking), ...interfaces }).flatMap(
    ([name, each]) => {
      const { dhcp } = fieldsOf(each);
      return dhcp === undefined ? [] : [[name, dhcp]];
    },
  );
  return [
    ['interfaces', Object.keys(interfaces).sort().join(',') || undefined],
    ['blockdevices', Object.keys(fieldsOf(facts.disks)).join(',') || undefined],
    ['dhcp_servers', servers.length > 0 ? Object.fromEntries(servers) : undefined],
    ...(Array.isArray(models) ? models : []).map((model, index): Fact => [`processor${index}`, model]),
  ];
}

function megabytes(facts: JsonObject): Fact[] {
  const of = (kind: string, amount: string): Json | undefined => {
    const bytes = at(facts, 'memory', kind, `${amount}_bytes`);
    return typeof bytes === 'number' ? toJson(bytes / MEGABYTE) : undefined;
  };
  return [
    ['memorysize_mb', of('system', 'total')],
    ['memoryfree_mb', of('system', 'available')],
    ['swapsize_mb', of('swap', 'total')],
    ['swapfree_mb', of('swap', 'available')],
  ];
}

const fingerprints = (facts: JsonObject): Fact[] =>
  Object.keys(fieldsOf(facts.ssh)).map((algorithm) => {
    const { sha1, sha256 } = fieldsOf(at(facts, 'ssh', algorithm, 'fingerprints'));
    return [`sshfp_${algorithm}`, sha1 && sha256 ? `${String(sha1)}\n${String(sha256)}` : undefined];
  });
