import { type Check, matching } from '../checks';
import type { Instance } from '../instance';
import type { TypeRules } from '../rules';
import type { AgentError } from '../view';

const WEEKDAYS = 'sunday monday tuesday wednesday thursday friday saturday'.split(' ');
const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
const TIME_FIELDS = ['minute', 'hour', 'weekday', 'month', 'monthday'];

const timeField =
  (lowest: number, highest: number, names: readonly string[] = []): Check =>
  (value) => {
    const text = String(value).toLowerCase();
    const legal =
      /^(absent|\*|\*\/\d+|\d+-\d+(\/\d+)?)$/.test(text) ||
      (/^\d+$/.test(text) && Number(text) >= lowest && Number(text) <= highest) ||
      names.some((name) => text === name || text === name.slice(0, 3));
    return legal
      ? undefined
      : `must be from ${lowest} to ${highest}, a range, a step or *; give several as an array`;
  };

function validate(job: Instance): AgentError[] {
  if ((job.text('special') ?? 'absent') === 'absent') return [];
  return TIME_FIELDS.filter((field) => !['absent', '*'].includes(job.text(field) ?? 'absent')).map(
    (field) => ({
      message: `special cannot go with ${field}`,
      attribute: field,
    }),
  );
}

export const cron: TypeRules = {
  checks: {
    minute: timeField(0, 59),
    hour: timeField(0, 23),
    weekday: timeField(0, 7, WEEKDAYS),
    month: timeField(1, 12, MONTHS),
    monthday: timeField(1, 31),
    environment: matching(/^(\s*\w+\s*=|absent$)/m, 'must have the form NAME=value'),
  },
  validate,
  automatic: (job) => job.requires('user', 'user', 'the job runs as that user').slice(0, 1),
};
