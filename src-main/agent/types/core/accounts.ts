import { catalogIndex } from '../catalog-index';
import { absolutePath, type Check, integer, matching, without, yesOrNo } from '../checks';
import type { Instance } from '../instance';
import type { TypeRules } from '../rules';
import type { AutomaticRelationship } from '../view';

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

const keyFile: Check = (value, user) =>
  /^(true$|false$|~\/|%h\/)/.test(String(value)) ? undefined : absolutePath(value, user);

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

const SHARED_CHECKS = { system: yesOrNo, allowdupe: yesOrNo, forcelocal: yesOrNo };

export const user: TypeRules = {
  checks: {
    groups: groupName,
    managehome: yesOrNo,
    password: without(/:/, 'a colon'),
    password_min_age: integer,
    password_max_age: integer,
    password_warn_days: integer,
    expiry: matching(/^(absent|\d{4}-\d\d-\d\d)$/, 'must be YYYY-MM-DD or absent'),
    purge_ssh_keys: keyFile,
    ...SHARED_CHECKS,
  },
  textLists: ['groups'],
  validate: (account) =>
    account.text('ensure') === 'role' &&
    !account.has('provider') &&
    !['solaris', ''].includes(account.catalog.osFamily)
      ? [{ message: 'ensure => role works only on Solaris', attribute: 'ensure' }]
      : [],
  automatic: userNeeds,
};

export const group: TypeRules = {
  checks: {
    gid: integer,
    auth_membership: yesOrNo,
    ...SHARED_CHECKS,
  },
};
