import { choice, flag, provider, type TypeSpec } from '../declare';

export const exec = (): TypeSpec => ({
  name: 'exec',
  doc: 'A command, run on every run unless a check or refreshonly holds it back.',
  key: ['command'],
  isomorphic: false,
  attributes: {
    command: 'What to run. By default, the title.',
    creates: 'Do not run if this file exists.',
    onlyif: 'Run only if this command succeeds.',
    unless: 'Run only if this command fails.',
    refreshonly: flag('Run only when refreshed.'),
    refresh: 'What to run when refreshed, in place of the command.',
    path: 'The folders in which programs are looked for.',
    cwd: 'The working directory.',
    environment: 'Further environment variables, each as NAME=value.',
    user: 'The user to run as.',
    group: 'The group to run as.',
    umask: 'The umask to run with.',
    returns: 'The exit statuses that count as success. By default, 0.',
    logoutput: choice("When to log the command's output.", 'true', 'false', 'on_failure'),
    timeout: 'Seconds after which the command is stopped; 0 for never.',
    tries: 'How many times to try.',
    try_sleep: 'Seconds to wait between tries.',
    provider: provider('posix shell windows'),
  },
});
