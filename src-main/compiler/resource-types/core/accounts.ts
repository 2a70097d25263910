import { catalogIndex } from '../catalog-index';
import { anything, type Check, integer, matching, without } from '../checks';
import {
  type AttributeSpec,
  checked,
  choice,
  presence,
  provider,
  since,
  type TypeSpec,
  yesOrNo,
} from '../declare';
import type { Instance } from '../instance';
import type { AutomaticRelationship } from '../resource-type';

const membership = (what: string): AttributeSpec =>
  choice(
    `Whether the ${what} given are all that there should be, or only the least.`,
    'inclusive',
    'minimum',
  );

const groupsWithId = catalogIndex('Group', ({ parameters }) =>
  [parameters.get('gid')]
    .flat()
    .slice(0, 1)
    .filter((gid) => /^\d+$/.test(String(gid)))
    .map((gid) => String(Number(gid))),
);

const groupName: Check = (value) => {
  if (typeof value !== 'string' || /^\d+$/.test(value)) return 'must be the name of a group, not its number';
  if (value.includes(',')) return 'must be an array, not a list with commas';
  return value === '' ? 'must not be empty; for no groups, give []' : undefined;
};

function* userNeeds(user: Instance): Iterable<AutomaticRelationship> {
  for (const primary of user.requires('group', 'gid', "it is the user's primary group")) {
    const name = /^\d+$/.test(primary.name)
      ? groupsWithId(user.catalog, String(Number(primary.name)))[0]?.title
      : primary.name;
    if (name !== undefined) yield { ...primary, name };
  }
  yield* user.requires('group', 'groups', 'the user is a member of it');
  // Elsewhere no provider manages roles, and the agent drops the attribute.
  if (user.catalog.osFamily === 'solaris')
    yield* user.requires('user', 'roles', "it is one of the user's roles");
}

const SHARED: Record<string, string | AttributeSpec> = {
  system: yesOrNo('Choose a new number from the range for system accounts.'),
  allowdupe: yesOrNo('Allow a number that is already in use.'),
  forcelocal: yesOrNo('Manage the local account, even if a directory service has one of the same name.'),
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
    groups: checked('Further groups, by name.', groupName),
    membership: membership('groups'),
    comment: "A description, usually the person's name.",
    home: 'The home directory. It is created only with managehome.',
    managehome: yesOrNo('Create the home directory with the account, and remove it likewise.'),
    shell: 'The login shell.',
    password: checked('The password, hashed as the system stores it.', without(/:/, 'a colon')),
    password_min_age: checked('Days before the password may be changed.', integer),
    password_max_age: checked('Days before the password must be changed.', integer),
    password_warn_days: since('7', checked('Days of warning before the password expires.', integer)),
    salt: "The salt of the password's hash. macOS only.",
    iterations: "The rounds of the password's hash. macOS only.",
    expiry: checked(
      'The day on which the account expires.',
      matching(/^(absent|\d{4}-\d\d-\d\d)$/, 'must be YYYY-MM-DD or absent'),
    ),
    purge_ssh_keys: {
      doc: 'Remove authorized keys that are not managed: true, or the files to remove them from.',
      values: ['true', 'false'],
      check: anything,
    },
    loginclass: since('7', 'The login class. BSD only.'),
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
  automatic: userNeeds,
});

export const group = (): TypeSpec => ({
  name: 'group',
  doc: 'A group of users.',
  attributes: {
    name: "The group's name. By default, the title.",
    ensure: presence('group'),
    gid: checked("The group's number.", integer),
    members: 'The members, on systems where a group lists them.',
    auth_membership: yesOrNo('Remove members that are not listed.'),
    ...SHARED,
    provider: provider('aix directoryservice groupadd ldap pw windows_adsi'),
  },
});
