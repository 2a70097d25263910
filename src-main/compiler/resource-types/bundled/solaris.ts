import { choice, passedOn, presence, provider, since, type TypeSpec } from '../declare';

const zfsProperty = (name: string): string => `The ZFS property ${name}.`;

const newerProperties = (names: string): TypeSpec['attributes'] =>
  Object.fromEntries(names.split(' ').map((name) => [name, since('6', zfsProperty(name))]));

export const zfs = (): TypeSpec => ({
  name: 'zfs',
  doc: 'A ZFS dataset.',
  attributes: {
    name: 'The full name, starting with the pool. By default, the title.',
    ensure: presence('dataset'),
    ...passedOn(
      `aclinherit aclmode atime canmount checksum compression copies dedup devices exec logbias mountpoint
      nbmand primarycache quota readonly recordsize refquota refreservation reservation secondarycache setuid
      shareiscsi sharenfs sharesmb snapdir version volsize vscan xattr zoned`,
      zfsProperty,
    ),
    acltype: since('5', zfsProperty('acltype')),
    ...newerProperties('defaultuserquota overlay relatime sync'),
    provider: provider('zfs'),
  },
});

export const zpool = (): TypeSpec => ({
  name: 'zpool',
  doc: 'A ZFS storage pool. It can be created and destroyed, but not reshaped.',
  key: ['pool'],
  attributes: {
    pool: "The pool's name. By default, the title.",
    ensure: presence('pool'),
    disk: 'Disks to stripe over.',
    mirror: 'Mirrors, each a string of disks.',
    raidz: 'RAID-Z groups, each a string of disks.',
    raid_parity: 'The kind of RAID-Z, such as raidz2.',
    spare: 'Spare disks.',
    log: 'Disks for the intent log.',
    cache: since('6', 'Disks for the read cache.'),
    ...newerProperties('ashift autoexpand failmode'),
    provider: provider('zpool'),
  },
});

export const zone = (): TypeSpec => ({
  name: 'zone',
  doc: 'A Solaris zone.',
  attributes: {
    name: "The zone's name. By default, the title.",
    ensure: choice(
      'How far the zone is brought up.',
      'absent',
      'configured',
      'installed',
      'running',
      'present',
    ),
    id: "The zone's number, which the system assigns.",
    path: "The root of the zone's file system.",
    ip: 'Its interfaces and addresses.',
    iptype: choice('Whether it shares the IP stack of the global zone.', 'shared', 'exclusive'),
    autoboot: 'Whether it starts with the system.',
    clone: 'A zone to copy, in place of installing.',
    pool: 'Its resource pool.',
    shares: 'Its share of the processors.',
    dataset: 'The ZFS datasets that it is given.',
    inherit: 'Folders that it shares with the global zone.',
    sysidcfg: 'The system identification for its first boot.',
    create_args: 'Further arguments for creating it.',
    install_args: 'Further arguments for installing it.',
    realhostname: "The zone's host name.",
    provider: provider('solaris'),
  },
});
