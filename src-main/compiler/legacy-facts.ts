/** The flat facts that Puppet 8 no longer sends, and where each is among the structured ones. */

const under = (prefix: string, names: Record<string, string>): [string, string][] =>
  Object.entries(names).map(([legacy, path]) => [legacy, `${prefix}.${path}`]);

const ADDRESSES = {
  ipaddress: 'ip',
  ipaddress6: 'ip6',
  macaddress: 'mac',
  netmask: 'netmask',
  netmask6: 'netmask6',
  network: 'network',
  network6: 'network6',
  scope6: 'scope6',
};

const PATHS = new Map([
  ...under('os', {
    architecture: 'architecture',
    hardwaremodel: 'hardware',
    operatingsystem: 'name',
    operatingsystemmajrelease: 'release.major',
    operatingsystemrelease: 'release.full',
    osfamily: 'family',
    lsbdistcodename: 'distro.codename',
    lsbdistdescription: 'distro.description',
    lsbdistid: 'distro.id',
    lsbdistrelease: 'distro.release.full',
    lsbmajdistrelease: 'distro.release.major',
    lsbminordistrelease: 'distro.release.minor',
    lsbrelease: 'distro.specification',
    macosx_buildversion: 'macosx.build',
    macosx_productname: 'macosx.product',
    macosx_productversion: 'macosx.version.full',
    macosx_productversion_major: 'macosx.version.major',
    macosx_productversion_minor: 'macosx.version.minor',
    selinux: 'selinux.enabled',
    selinux_config_mode: 'selinux.config_mode',
    selinux_config_policy: 'selinux.config_policy',
    selinux_current_mode: 'selinux.current_mode',
    selinux_enforced: 'selinux.enforced',
    selinux_policyversion: 'selinux.policy_version',
    system32: 'windows.system32',
    windows_display_version: 'windows.display_version',
    windows_edition_id: 'windows.edition_id',
    windows_installation_type: 'windows.installation_type',
    windows_product_name: 'windows.product_name',
    windows_release_id: 'windows.release_id',
  }),
  ...under('networking', { ...ADDRESSES, domain: 'domain', fqdn: 'fqdn', hostname: 'hostname' }),
  ...under('dmi', {
    bios_release_date: 'bios.release_date',
    bios_vendor: 'bios.vendor',
    bios_version: 'bios.version',
    boardassettag: 'board.asset_tag',
    boardmanufacturer: 'board.manufacturer',
    boardproductname: 'board.product',
    boardserialnumber: 'board.serial_number',
    chassisassettag: 'chassis.asset_tag',
    chassistype: 'chassis.type',
    manufacturer: 'manufacturer',
    productname: 'product.name',
    serialnumber: 'product.serial_number',
    uuid: 'product.uuid',
  }),
  ...under('memory', {
    memoryfree: 'system.available',
    memorysize: 'system.total',
    swapencrypted: 'swap.encrypted',
    swapfree: 'swap.available',
    swapsize: 'swap.total',
  }),
  ...under('processors', {
    hardwareisa: 'isa',
    physicalprocessorcount: 'physicalcount',
    processorcount: 'count',
  }),
  ...under('identity', { gid: 'group', id: 'user' }),
  ...under('ruby', { rubyplatform: 'platform', rubysitedir: 'sitedir', rubyversion: 'version' }),
  ...under('ssh', {
    sshdsakey: 'dsa.key',
    sshecdsakey: 'ecdsa.key',
    sshed25519key: 'ed25519.key',
    sshrsakey: 'rsa.key',
  }),
  ...under('system_uptime', {
    uptime: 'uptime',
    uptime_days: 'days',
    uptime_hours: 'hours',
    uptime_seconds: 'seconds',
  }),
  ...under('augeas', { augeasversion: 'version' }),
]);

/** Those whose names do not depend on the machine. */
export const fixedLegacyFacts = (): string[] => [...PATHS.keys()];

const INTERFACE_FIELDS = new Map(Object.entries({ ...ADDRESSES, mtu: 'mtu' }));

export const legacyFactsOfInterface = (device: string): string[] =>
  [...INTERFACE_FIELDS.keys()].map((field) => `${field}_${device}`);

const DISK_FACT = /^blockdevice_(\w+)_(model|size|vendor)$/;
const WITHOUT_COUNTERPART =
  /^(blockdevices|dhcp_servers|interfaces|(memory|swap)(free|size)_mb|processor\d+|sshfp_\w+|sp_\w+|xendomains|zones?(name|_\w+)?)$/;

/** Undefined unless a structured fact holds the very same value. */
export function structuredPathOf(name: string): string[] | undefined {
  const [, field = '', device = ''] = /^([a-z6]+)_(.+)$/.exec(name) ?? [];
  const [, disk, property = ''] = DISK_FACT.exec(name) ?? [];
  const ofInterface = INTERFACE_FIELDS.get(field);
  if (ofInterface) return ['networking', 'interfaces', device, ofInterface];
  if (disk) return ['disks', disk, property === 'size' ? 'size_bytes' : property];
  return PATHS.get(name)?.split('.');
}

export const isLegacyFact = (name: string): boolean =>
  structuredPathOf(name) !== undefined || WITHOUT_COUNTERPART.test(name);

const DEVICE = /^(lo|\w*\d\w*|Ethernet\w*)$/;

/** With no node to ask, `network_zone` and `zone` are likelier a site's own facts than those of an interface or of Solaris. */
export function isSurelyLegacyFact(name: string): boolean {
  const [group, part, device = ''] = structuredPathOf(name) ?? [];
  if (group === 'networking' && part === 'interfaces') return DEVICE.test(device);
  return isLegacyFact(name) && !/^(zones?|zone_\w+|sp_\w+)$/.test(name);
}
