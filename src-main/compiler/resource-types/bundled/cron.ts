import { choice, presence, provider, type TypeSpec } from '../declare';

const SPECIALS = 'reboot yearly annually monthly weekly daily midnight hourly absent'.split(' ');

export const cron = (): TypeSpec => ({
  name: 'cron',
  doc: "A job in a user's crontab.",
  attributes: {
    name: 'The comment that marks the job in the crontab. By default, the title.',
    ensure: presence('job'),
    command: 'What to run.',
    user: 'The user that the job runs as.',
    minute: 'The minutes at which it runs, 0 to 59.',
    hour: 'The hours at which it runs, 0 to 23.',
    weekday: 'The days of the week, by name or 0 to 7.',
    month: 'The months, by name or 1 to 12.',
    monthday: 'The days of the month, 1 to 31.',
    special: choice('A named time, in place of the five fields.', ...SPECIALS),
    environment: 'Variables to set before the job, each as NAME=value.',
    target: "Whose crontab holds the job. By default, the user's.",
    provider: provider('crontab'),
  },
});
