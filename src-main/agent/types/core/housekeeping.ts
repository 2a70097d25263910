import { faultUnless, matching, wholeNumber, yesOrNo } from '../checks';
import type { TypeRules } from '../rules';

export const resources: TypeRules = {
  checks: {
    name: (value, rule) => faultUnless(rule.catalog.hasType(String(value)), 'is no native resource type'),
    purge: yesOrNo,
    unless_system_user: matching(/^(true|false|\d+)$/, 'must be true, false or a number'),
  },
};

export const schedule: TypeRules = {
  checks: {
    range: matching(/\d\s*-\s*\d/, "must be two times of day, such as '2:00 - 4:30'"),
    weekday: matching(
      /^([0-6]|(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?)$/i,
      'is no day of the week',
    ),
    repeat: wholeNumber,
  },
};

export const tidy: TypeRules = {
  checks: {
    age: matching(/^\d+([smhdw]\w*)?$/i, 'must be a number and one of s, m, h, d, w'),
    size: matching(/^\d+([bkmgt]\w*)?$/i, 'must be a number and one of b, k, m, g, t'),
    recurse: matching(/^(true|false|inf|\d+)$/, 'must be true, false, inf or a number'),
    max_files: wholeNumber,
    rmdirs: yesOrNo,
  },
  validate: (resource) =>
    resource.has('matches') && /^(0|false)$/.test(String(resource.get('recurse') ?? false))
      ? [{ message: 'matches needs recurse', attribute: 'matches' }]
      : [],
};
