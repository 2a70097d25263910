import { createHash } from 'node:crypto';
import type { JsonObject } from '../../../src-shared/settings';

/** Facts by the Puppets that have them. */
export interface FactGroup {
  readonly always?: JsonObject;
  readonly structured?: JsonObject;
  /** The flat names that Puppet 8 dropped. */
  readonly legacy?: JsonObject;
}

/** Unless told, addresses are from the ranges kept for documentation, and follow from the name so that nodes differ. */
export function networkFacts(fqdn: string, network = '192.0.2'): FactGroup {
  const digest = createHash('sha256').update(fqdn).digest();
  const [hostname = fqdn, ...labels] = fqdn.split('.');
  const domain: JsonObject = labels.length > 0 ? { domain: labels.join('.') } : {};
  const host = 2 + (digest.readUInt16BE() % 250);
  const mac = `52:54:00${digest.toString('hex', 2, 5).replace(/../g, ':$&')}`;
  const eth0 = {
    ...addresses(
      [`${network}.${host}`, '255.255.255.0', `${network}.0`],
      [`2001:db8::${host}`, 'ffff:ffff:ffff:ffff::', '2001:db8::'],
    ),
    mac,
    mtu: 1500,
  };
  const lo = {
    ...addresses(
      ['127.0.0.1', '255.0.0.0', '127.0.0.0'],
      ['::1', 'ffff:ffff:ffff:ffff:ffff:ffff:ffff:ffff', '::1'],
    ),
    mtu: 65536,
  };
  const { bindings, bindings6, ...primary } = eth0;
  const key = `AAAAB3NzaC1yc2EAAAADAQAB${digest.toString('base64').replace(/\W/g, '')}`;
  return {
    structured: {
      networking: { fqdn, hostname, ...domain, ...primary, primary: 'eth0', interfaces: { eth0, lo } },
      ssh: {
        rsa: { key, type: 'ssh-rsa' },
        ecdsa: { key, type: 'ecdsa-sha2-nistp256' },
        ed25519: { key, type: 'ssh-ed25519' },
      },
    },
    legacy: {
      fqdn,
      hostname,
      ...domain,
      interfaces: 'eth0,lo',
      ...flatAddresses(eth0, ''),
      ...flatAddresses(eth0, '_eth0'),
      ...flatAddresses(lo, '_lo'),
      sshrsakey: key,
      sshdsakey: key,
      sshecdsakey: key,
      uniqueid: digest.toString('hex', 0, 4),
    },
  };
}

type Binding = [address: string, netmask: string, network: string];

function addresses(
  [ip, netmask, network]: Binding,
  [ip6, netmask6, network6]: Binding,
): JsonObject & Record<'bindings' | 'bindings6', JsonObject[]> {
  const bindings = [{ address: ip, netmask, network }];
  const bindings6 = [{ address: ip6, netmask: netmask6, network: network6 }];
  return { ip, netmask, network, ip6, netmask6, network6, bindings, bindings6 };
}

function flatAddresses({ bindings, bindings6, ...fields }: JsonObject, suffix: string): JsonObject {
  const flatName = (name: string): string => name.replace(/^(ip|mac)/, '$1address') + suffix;
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [flatName(name), value]));
}

const GIB = 1024 ** 3;

const sized = (name: string, gib: number): JsonObject => ({
  [name]: `${gib}.00 GiB`,
  [`${name}_bytes`]: gib * GIB,
});

export function hardwareFacts(): FactGroup {
  const [manufacturer, product, model] = ['QEMU', 'Standard PC', 'Virtual CPU'];
  const memory = (gib: number): JsonObject => ({
    ...sized('total', gib),
    ...sized('available', gib - 1),
    ...sized('used', 1),
  });
  const root = {
    device: '/dev/sda1',
    filesystem: 'ext4',
    options: ['rw', 'relatime'],
    ...sized('size', 40),
    ...sized('available', 36),
    ...sized('used', 4),
  };
  return {
    always: { is_virtual: true, virtual: 'kvm' },
    structured: {
      disks: { sda: { model: 'QEMU HARDDISK', vendor: manufacturer, type: 'ssd', ...sized('size', 40) } },
      dmi: {
        manufacturer,
        bios: { vendor: 'SeaBIOS', version: '1.16' },
        board: { manufacturer },
        chassis: { type: 'Other' },
        product: { name: product, serial_number: '0' },
      },
      memory: { system: memory(4), swap: memory(2) },
      mountpoints: { '/': root },
      partitions: { '/dev/sda1': { filesystem: 'ext4', mount: '/', ...sized('size', 40) } },
      processors: { count: 2, physicalcount: 1, cores: 2, threads: 1, isa: 'x86_64', models: [model, model] },
      system_uptime: { days: 1, hours: 24, seconds: 86400, uptime: '1 day' },
    },
    legacy: {
      blockdevices: 'sda',
      blockdevice_sda_size: 40 * GIB,
      boardmanufacturer: manufacturer,
      hardwareisa: 'x86_64',
      manufacturer,
      memorysize: '4.00 GB',
      memorysize_mb: 4096,
      memorytotal: '4.00 GB',
      memoryfree: '3.00 GB',
      memoryfree_mb: 3072,
      physicalprocessorcount: 1,
      processor0: model,
      processor1: model,
      processorcount: 2,
      productname: product,
      serialnumber: '0',
      swapsize: '2.00 GB',
      swapsize_mb: 2048,
      uptime: '1 day',
      uptime_days: 1,
      uptime_hours: 24,
      uptime_seconds: 86400,
    },
  };
}
