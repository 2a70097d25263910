import { choice, flag, provider, type TypeSpec } from '../declare';

export const mount = (): TypeSpec => ({
  name: 'mount',
  doc: 'A file system, in the table of mounts and perhaps mounted. It is remounted when refreshed.',
  attributes: {
    name: 'The mount point. By default, the title.',
    ensure: choice(
      'Whether it is in the table, and whether it is mounted.',
      'mounted',
      'unmounted',
      'present',
      'defined',
      'absent',
    ),
    device: 'What is mounted: a device, a label or a remote share.',
    fstype: 'The kind of file system.',
    options: 'The mount options, with commas between them.',
    atboot: 'Whether it is mounted at boot, on systems whose table says so.',
    blockdevice: 'The device to check. Solaris only.',
    dump: 'Whether dump backs it up.',
    pass: 'The pass in which fsck checks it.',
    remounts: flag('Whether it can be remounted in place; if not, it is unmounted and mounted.'),
    target: 'The table of mounts. By default, /etc/fstab.',
    provider: provider('parsed'),
  },
});
