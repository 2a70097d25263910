import { expect, test } from 'vitest';
import { isLegacyFact } from '../../src-main/compiler/legacy-facts';
import { discover } from '../../src-main/project/discovery';
import { MemoryTree } from '../../src-main/source/memory-tree';
import { writeJson } from '../../src-shared/json';

const SHOWN = {
  puppetversion: '7.23.0',
  os: { family: 'Debian', name: 'Debian', release: { major: '11' }, selinux: { enabled: false } },
  networking: {
    fqdn: 'a.example.com',
    dhcp: '192.0.2.1',
    interfaces: { lo: { mtu: 65536 }, 'eth0.5': { ip: '192.0.2.5', dhcp: '192.0.2.1' } },
  },
  disks: { sda: { size_bytes: 1024 } },
  memory: { system: { total_bytes: 2 ** 32, available_bytes: 2 ** 19 } },
  processors: { count: 2, models: ['A', 'B'] },
  ssh: { rsa: { key: 'AAAA', fingerprints: { sha1: 'SSHFP 1 1 a', sha256: 'SSHFP 1 2 b' } } },
};

function factsOf(saved: object, puppet: '7' | '8' = '7') {
  const tree = new MemoryTree({ 'manifests/site.pp': '', 'facts/a.example.com.json': JSON.stringify(saved) });
  return discover(tree, { puppet }).target('a.example.com').node.facts;
}

test('facts saved without the legacy ones get those that the agent sends', () => {
  const facts = factsOf(SHOWN);
  const { memorysize_mb, ...others } = facts;
  expect(writeJson(memorysize_mb!)).toBe('4096.0');
  expect(others).toEqual({
    ...SHOWN,
    osfamily: 'Debian',
    operatingsystem: 'Debian',
    operatingsystemmajrelease: '11',
    selinux: false,
    fqdn: 'a.example.com',
    interfaces: 'eth0.5,lo',
    mtu_lo: 65536,
    'ipaddress_eth0.5': '192.0.2.5',
    dhcp_servers: { system: '192.0.2.1', 'eth0.5': '192.0.2.1' },
    blockdevices: 'sda',
    blockdevice_sda_size: 1024,
    memoryfree_mb: 0.5,
    processorcount: 2,
    processor0: 'A',
    processor1: 'B',
    sshrsakey: 'AAAA',
    sshfp_rsa: 'SSHFP 1 1 a\nSSHFP 1 2 b',
  });
  // An upgrade to Puppet 8 must take all of them away again.
  expect(Object.keys(facts).filter((name) => !isLegacyFact(name))).toEqual(Object.keys(SHOWN));
});

test("a site's own fact with a legacy name is kept, and is no sign of the others", () => {
  expect(factsOf({ ...SHOWN, interfaces: 'ours' })).toMatchObject({ interfaces: 'ours', osfamily: 'Debian' });
});

test.each([
  ['that have legacy ones', { ...SHOWN, osfamily: 'Debian' }, '7'],
  ['of a Puppet 8 agent', { ...SHOWN, puppetversion: '8.1.0' }, '7'],
  ['for Puppet 8', SHOWN, '8'],
] as const)('facts %s do not change', (_, saved, puppet) => {
  expect(factsOf(saved, puppet)).toEqual(saved);
});

test.each([
  ['Debian', '4.2.5', 'x'],
  ['RedHat', '3.14.0', 'x'],
  ['RedHat', '4.2.5', undefined],
])('on %s with Facter %s, lsbdistcodename is %s', (family, facterversion, expected) => {
  expect(factsOf({ facterversion, os: { family, distro: { codename: 'x' } } }).lsbdistcodename).toBe(
    expected,
  );
});
