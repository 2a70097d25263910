import { absolutePath, type Check, faultUnless, integer, matching, wholeNumber, yesOrNo } from '../checks';
import type { TypeRules } from '../rules';

/** These have no `ensure`, or cannot list what is on the machine. */
const UNPURGEABLE = ['exec', 'filebucket', 'notify', 'resources', 'schedule', 'stage', 'tidy'];

export const resources: TypeRules = {
  validate: (rule) =>
    /^(true|yes)$/.test(String(rule.get('purge'))) && UNPURGEABLE.includes(rule.text('name') ?? '')
      ? [{ message: 'only a type that has ensure can be purged', attribute: 'purge' }]
      : [],
  checks: {
    name: (value, rule) => faultUnless(rule.catalog.hasType(String(value)), 'is no native resource type'),
    purge: yesOrNo,
    unless_uid: integer,
    unless_system_user: matching(/^(true|false|\d+)$/, 'must be true, false or a number'),
  },
};

export const filebucket: TypeRules = {
  checks: { path: (value, bucket) => (typeof value === 'string' ? absolutePath(value, bucket) : undefined) },
};

const timeRange: Check = (value) => {
  const times = String(value)
    .split('-')
    .map((time) => time.split(':').map((part) => parseInt(part) || 0));
  const isLegal =
    /\d\s*-\s*\d/.test(String(value)) &&
    times.length === 2 &&
    times.every(([hour = 0, minute = 0]) => hour <= 23 && minute <= 59);
  return isLegal ? undefined : "must be two times of day, such as '2:00 - 4:30'";
};

export const schedule: TypeRules = {
  validate: (times) =>
    times.text('periodmatch') === 'number' &&
    times.has('repeat') &&
    times.get('repeat') !== 1n &&
    times.puppet !== '3'
      ? [{ message: 'repeat must be 1 with periodmatch => number', attribute: 'repeat' }]
      : [],
  checks: {
    range: timeRange,
    weekday: matching(
      /^([0-6]|(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?)$/i,
      'is no day of the week',
    ),
    repeat: wholeNumber,
  },
};

/** Puppet 3 gives the agent every number as a string. */
const quoted =
  (check: Check): Check =>
  (value, resource) =>
    typeof value === 'bigint' && resource.puppet !== '3' ? 'must be in quotes' : check(value, resource);

export const tidy: TypeRules = {
  checks: {
    age: quoted(matching(/^\d+([smhdw]\w*)?$/i, 'must be a number and one of s, m, h, d, w')),
    size: quoted(matching(/^\d+([bkmgt]\w*)?$/i, 'must be a number and one of b, k, m, g, t')),
    recurse: matching(/^(true|false|inf|\d+)$/, 'must be true, false, inf or a number'),
    max_files: wholeNumber,
    rmdirs: yesOrNo,
  },
  validate: (resource) =>
    resource.has('matches') && /^(0|false)$/.test(String(resource.get('recurse') ?? false))
      ? [{ message: 'matches needs recurse', attribute: 'matches' }]
      : [],
};
