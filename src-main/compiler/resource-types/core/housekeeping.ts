import { choice, flag, since, type TypeSpec } from '../declare';

export const notify = (): TypeSpec => ({
  name: 'notify',
  doc: "A message in the agent's log. It counts as a change on every run.",
  attributes: {
    name: 'A name for the message. By default, the title.',
    message: 'What to log. By default, the name.',
    withpath: flag("Show the resource's containment path with the message."),
  },
});

export const stage = (): TypeSpec => ({
  name: 'stage',
  doc: 'A phase of the run. Classes are put in it with the stage metaparameter.',
  attributes: { name: "The stage's name. By default, the title." },
});

export const filebucket = (): TypeSpec => ({
  name: 'filebucket',
  doc: 'A store for the old content of files that the agent replaces.',
  attributes: {
    name: "What a file's backup attribute calls it. By default, the title.",
    path: 'The folder of a local store, or false for one on a server.',
    server: 'The server that keeps the store.',
    port: "That server's port.",
  },
});

export const resources = (): TypeSpec => ({
  name: 'resources',
  doc: 'A rule for all resources of one type, used to remove those that are not managed.',
  attributes: {
    name: 'The type. By default, the title.',
    purge: flag('Remove every resource of the type that is not in the catalog.'),
    unless_system_user: 'Spare system users: true, or the highest number to spare.',
    unless_uid: 'Spare the users with these numbers.',
  },
});

export const schedule = (): TypeSpec => ({
  name: 'schedule',
  doc: 'Times at which the resources that name it may be applied.',
  attributes: {
    name: "What a resource's schedule metaparameter calls it. By default, the title.",
    range: "The times of day, such as '2:00 - 4:30'.",
    weekday: 'The days of the week, by name or from 0 for Sunday.',
    period: choice('How often a resource may be applied.', 'hourly', 'daily', 'weekly', 'monthly', 'never'),
    periodmatch: choice(
      'Whether periods follow the calendar, or the time since the last run.',
      'number',
      'distance',
    ),
    repeat: 'How many times in each period.',
  },
});

export const tidy = (): TypeSpec => ({
  name: 'tidy',
  doc: 'Removes files by name, age or size.',
  key: ['path'],
  isomorphic: false,
  attributes: {
    path: 'The file or folder to tidy. By default, the title.',
    age: "Remove files at least this old, such as '2w'.",
    size: "Remove files at least this large, such as '10m'.",
    matches: 'Remove only files whose names match one of these patterns.',
    recurse: 'Whether, or how many levels, to go down.',
    max_files: since('6', 'The most files that recursion may reach.'),
    rmdirs: flag('Remove empty folders too.'),
    type: choice('Which of the times of a file gives its age.', 'atime', 'mtime', 'ctime'),
    backup: 'Where removed files are kept.',
  },
});
