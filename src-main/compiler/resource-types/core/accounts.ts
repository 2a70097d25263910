import { type AttributeSpec, choice, flag, presence, provider, since, type TypeSpec } from '../declare';

const membership = (what: string): AttributeSpec =>
  choice(
    `Whether the ${what} given are all that there should be, or only the least.`,
    'inclusive',
    'minimum',
  );

const SHARED: Record<string, string | AttributeSpec> = {
  system: flag('Choose a new number from the range for system accounts.'),
  allowdupe: flag('Allow a number that is already in use.'),
  forcelocal: flag('Manage the local account, even if a directory service has one of the same name.'),
  attributes: 'Further attributes, as key=value. AIX only.',
  attribute_membership: membership('attributes'),
  ia_load_module: 'The identification and authentication module to use. AIX only.',
};

export const user = (): TypeSpec => ({
  name: 'user',
  doc: 'A user account.',
  attributes: {
    name: 'The login name. By default, the title.',
    ensure: choice('Whether the account should exist.', 'present', 'absent', 'role'),
    uid: "The user's number.",
    gid: 'The primary group, by name or number.',
    groups: 'Further groups, by name.',
    membership: membership('groups'),
    comment: "A description, usually the person's name.",
    home: 'The home directory. It is created only with managehome.',
    managehome: flag('Create the home directory with the account, and remove it likewise.'),
    shell: 'The login shell.',
    password: 'The password, hashed as the system stores it.',
    password_min_age: 'Days before the password may be changed.',
    password_max_age: 'Days before the password must be changed.',
    password_warn_days: since('5', 'Days of warning before the password expires.'),
    salt: "The salt of the password's hash. macOS only.",
    iterations: "The rounds of the password's hash. macOS only.",
    expiry: 'The day on which the account expires.',
    purge_ssh_keys: {
      doc: 'Remove authorized keys that are not managed: true, or the files to remove them from.',
      values: ['true', 'false'],
    },
    loginclass: since('4', 'The login class. BSD only.'),
    roles: 'The roles on Solaris, or the rights on Windows.',
    role_membership: membership('roles'),
    auths: 'The authorizations. Solaris only.',
    auth_membership: membership('authorizations'),
    profiles: 'The rights profiles. Solaris only.',
    profile_membership: membership('profiles'),
    keys: 'Further user attributes, as key=value. Solaris only.',
    key_membership: membership('keys'),
    project: 'The default project. Solaris only.',
    ...SHARED,
    provider: provider('aix directoryservice hpuxuseradd ldap openbsd pw user_role_add useradd windows_adsi'),
  },
});

export const group = (): TypeSpec => ({
  name: 'group',
  doc: 'A group of users.',
  attributes: {
    name: "The group's name. By default, the title.",
    ensure: presence('group'),
    gid: "The group's number.",
    members: 'The members, on systems where a group lists them.',
    auth_membership: flag('Remove members that are not listed.'),
    ...SHARED,
    provider: provider('aix directoryservice groupadd ldap pw windows_adsi'),
  },
});
