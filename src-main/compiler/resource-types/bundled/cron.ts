import { type Check, matching } from '../checks';
import { checked, choice, presence, provider, type TypeSpec } from '../declare';
import type { Instance } from '../instance';
import type { AgentError } from '../resource-type';

const WEEKDAYS = 'sunday monday tuesday wednesday thursday friday saturday'.split(' ');
const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
const SPECIALS = 'reboot yearly annually monthly weekly daily midnight hourly absent'.split(' ');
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

export const cron = (): TypeSpec => ({
  name: 'cron',
  doc: "A job in a user's crontab.",
  attributes: {
    name: 'The comment that marks the job in the crontab. By default, the title.',
    ensure: presence('job'),
    command: 'What to run.',
    user: 'The user that the job runs as.',
    minute: checked('The minutes at which it runs, 0 to 59.', timeField(0, 59)),
    hour: checked('The hours at which it runs, 0 to 23.', timeField(0, 23)),
    weekday: checked('The days of the week, by name or 0 to 7.', timeField(0, 7, WEEKDAYS)),
    month: checked('The months, by name or 1 to 12.', timeField(1, 12, MONTHS)),
    monthday: checked('The days of the month, 1 to 31.', timeField(1, 31)),
    special: choice('A named time, in place of the five fields.', ...SPECIALS),
    environment: checked(
      'Variables to set before the job, each as NAME=value.',
      matching(/^(\s*\w+\s*=|absent$)/m, 'must have the form NAME=value'),
    ),
    target: "Whose crontab holds the job. By default, the user's.",
    provider: provider('crontab'),
  },
  validate,
  automatic: (job) => job.requires('user', 'user', 'the job runs as that user').slice(0, 1),
});
