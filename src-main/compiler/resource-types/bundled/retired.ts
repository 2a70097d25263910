import { passedOn, presence, provider, since, type TypeSpec } from '../declare';

const mailalias: TypeSpec = {
  name: 'mailalias',
  doc: 'An entry in the mail aliases file.',
  attributes: {
    name: 'The alias. By default, the title.',
    ensure: presence('alias'),
    recipient: 'Where its mail goes.',
    file: since('4', 'A file that lists where its mail goes.'),
    target: 'The aliases file. By default, /etc/aliases.',
    provider: provider('aliases'),
  },
};

const maillist: TypeSpec = {
  name: 'maillist',
  doc: 'A Mailman mailing list.',
  attributes: {
    name: "The list's name. By default, the title.",
    ensure: 'Whether the list should be present, absent or purged.',
    admin: "The administrator's address.",
    password: "The administrator's password.",
    description: 'What the list is for.',
    mailserver: 'The host that takes its mail.',
    webserver: 'The host that serves its pages.',
    provider: provider('mailman'),
  },
};

const k5login: TypeSpec = {
  name: 'k5login',
  doc: 'The Kerberos principals that may use an account.',
  key: ['path'],
  attributes: {
    path: 'The .k5login file. By default, the title.',
    ensure: presence('file'),
    principals: 'The principals.',
    mode: "The file's permissions.",
    ...Object.fromEntries(
      ['selrange', 'selrole', 'seltype', 'seluser'].map((name) => [
        name,
        since('5', "Part of the file's SELinux context."),
      ]),
    ),
    provider: provider('k5login'),
  },
};

const computer: TypeSpec = {
  name: 'computer',
  doc: "A computer's record in the local directory of macOS.",
  attributes: {
    name: "The record's short name. By default, the title.",
    ensure: presence('record'),
    realname: 'Its long name.',
    en_address: 'The hardware address of its first interface.',
    ip_address: 'Its IP address.',
    provider: provider('directoryservice'),
  },
};

const macauthorization: TypeSpec = {
  name: 'macauthorization',
  doc: 'A right or rule in the authorization database of macOS.',
  attributes: {
    name: 'The right or rule. By default, the title.',
    ensure: presence('entry'),
    auth_type: 'Whether it is a right or a rule.',
    ...passedOn(
      'allow_root auth_class authenticate_user comment group k_of_n mechanisms rule session_owner shared timeout tries',
      (name) => `The entry's ${name} key.`,
    ),
    provider: provider('macauthorization'),
  },
};

const mcx: TypeSpec = {
  name: 'mcx',
  doc: 'Managed preferences of a user, group or computer on macOS.',
  attributes: {
    name: 'The directory path, such as /Groups/admin. By default, the title.',
    ensure: presence('preferences'),
    ds_type: 'The kind of record that they belong to.',
    ds_name: "That record's name.",
    content: 'The preferences, as a property list.',
    provider: provider('mcxcontent'),
  },
};

const DEVICE_URL = 'How to reach the network device.';

const networkInterface: TypeSpec = {
  name: 'interface',
  doc: 'An interface of a router or switch.',
  attributes: {
    name: "The interface's name. By default, the title.",
    ensure: 'Whether the interface is up or shut down.',
    device_url: DEVICE_URL,
    ...passedOn(
      'allowed_trunk_vlans description duplex encapsulation etherchannel ipaddress mode native_vlan speed',
      (name) => `The interface's ${name} setting.`,
    ),
    access_vlan: since('4', 'The VLAN of an access port.'),
    provider: provider('cisco'),
  },
};

const vlan: TypeSpec = {
  name: 'vlan',
  doc: 'A VLAN on a router or switch.',
  attributes: {
    name: "The VLAN's number. By default, the title.",
    ensure: presence('VLAN'),
    description: 'Its name on the device.',
    device_url: DEVICE_URL,
    provider: provider('cisco'),
  },
};

const router: TypeSpec = {
  name: 'router',
  doc: 'A router to connect to.',
  key: ['url'],
  attributes: { url: DEVICE_URL },
};

/** In the core up to Puppet 5, and no longer shipped with the agent. */
export const retiredTypes = (): TypeSpec[] => [
  mailalias,
  maillist,
  k5login,
  computer,
  macauthorization,
  mcx,
  networkInterface,
  vlan,
  router,
];
