import { choice, flag, passedOn, presence, provider, since, type TypeSpec } from '../declare';

export const augeas = (): TypeSpec => ({
  name: 'augeas',
  doc: 'Changes to parts of a configuration file, made through Augeas.',
  attributes: {
    name: 'A name for the changes. By default, the title.',
    changes: 'The Augeas commands to run.',
    context: 'The path that relative paths in the commands start from.',
    onlyif: 'A get, match or values test that must hold for the changes to be made.',
    incl: 'The only file to load. Needs lens.',
    lens: 'The lens to read that file with. Needs incl.',
    load_path: 'Further folders that hold lenses.',
    root: 'The folder that stands for /.',
    force: 'Make the changes even if they would alter nothing.',
    type_check: flag('Have Augeas check the types of its lenses.'),
    show_diff: flag('Whether the changes may be shown in logs.'),
    returns: 'Used by the agent; not to be set.',
    provider: provider('augeas'),
  },
});

export const selboolean = (): TypeSpec => ({
  name: 'selboolean',
  doc: 'A switch in the SELinux policy.',
  attributes: {
    name: "The switch's name. By default, the title.",
    value: choice('Whether it is on.', 'on', 'off', 'true', 'false'),
    persistent: flag('Keep the value after a reboot.'),
    provider: provider('getsetsebool'),
  },
});

export const selmodule = (): TypeSpec => ({
  name: 'selmodule',
  doc: 'A module of the SELinux policy.',
  attributes: {
    name: "The module's name, without .pp. By default, the title.",
    ensure: presence('module'),
    selmoduledir: 'The folder that holds the compiled module.',
    selmodulepath: 'The compiled module, if it is not NAME.pp in selmoduledir.',
    syncversion: flag('Load the module again when the version on disk differs.'),
    provider: provider('semodule'),
  },
});

export const scheduledTask = (): TypeSpec => ({
  name: 'scheduled_task',
  doc: 'A task in the Windows task scheduler.',
  attributes: {
    name: "The task's name. By default, the title.",
    ensure: presence('task'),
    enabled: flag('Whether its triggers are active.'),
    command: 'The full path of the program, without arguments.',
    arguments: "The program's arguments, as one string.",
    working_dir: 'The working directory.',
    user: 'The account that the task runs as. By default, SYSTEM.',
    password: "That account's password.",
    trigger: 'When the task runs: a hash, or an array of them.',
    description: since('6', 'A description for the scheduler to show.'),
    compatibility: since('6', 'The version of the task format.'),
    provider: provider('taskscheduler_api2 win32_taskscheduler'),
  },
});

const yumOption = (name: string): string => `The repository's ${name} option; absent removes it.`;

const NEWER_YUM_OPTIONS = [
  ['4', 'assumeyes deltarpm_metadata_percentage deltarpm_percentage'],
  ['5', 'password payload_gpgcheck username'],
  ['6', 'minrate module_hotfixes'],
] as const;

export const yumrepo = (): TypeSpec => ({
  name: 'yumrepo',
  doc: 'A package repository of yum or DNF.',
  attributes: {
    name: "The repository's id. By default, the title.",
    ensure: presence('repository'),
    descr: 'A description, which yum calls its name.',
    baseurl: 'Where the repository is.',
    mirrorlist: 'The URL of a list of mirrors, in place of baseurl.',
    gpgkey: 'The URLs of the keys that sign its packages.',
    target: 'The file that holds the repository.',
    ...passedOn(
      'enabled enablegroups gpgcheck keepalive protect repo_gpgcheck s3_enabled skip_if_unavailable sslverify',
      yumOption,
    ),
    ...passedOn(
      `bandwidth cost exclude failovermethod gpgcakey http_caching include includepkgs metadata_expire metalink
      mirrorlist_expire priority proxy proxy_password proxy_username retries sslcacert sslclientcert
      sslclientkey throttle timeout`,
      yumOption,
    ),
    ...Object.fromEntries(
      NEWER_YUM_OPTIONS.flatMap(([first, names]) =>
        names.split(' ').map((name) => [name, since(first, yumOption(name))]),
      ),
    ),
    provider: provider('inifile'),
  },
});
