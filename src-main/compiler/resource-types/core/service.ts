import type { PuppetVersion } from '../../../../src-shared/catalog';
import { choice, flag, provider, since, type TypeSpec } from '../declare';

const PROVIDERS =
  'base bsd daemontools debian freebsd gentoo init launchd openbsd openrc openwrt rcng redhat runit service ' +
  'smf src systemd upstart windows';

export const service = (puppet: PuppetVersion): TypeSpec => ({
  name: 'service',
  doc: 'A system service. It restarts when refreshed, if it is running.',
  attributes: {
    name: 'The name that the init system knows. By default, the title.',
    ensure: choice('Whether the service should be running.', 'running', 'stopped', 'true', 'false'),
    enable: choice(
      'Whether the service starts at boot.',
      'true',
      'false',
      'manual',
      ...(puppet < '4' ? [] : ['mask']),
      ...(puppet < '5' ? [] : ['delayed']),
    ),
    hasstatus: flag('Whether the init script can report the status.'),
    hasrestart: flag('Whether the init script can restart; if not, it is stopped and started.'),
    start: "A command that starts the service, in place of the init system's.",
    stop: "A command that stops the service, in place of the init system's.",
    restart: "A command that restarts the service, in place of the init system's.",
    status: 'A command that succeeds if the service is running.',
    pattern: 'What to look for among the processes, when there is no status command.',
    binary: 'The daemon, for systems that have no init script for it.',
    path: 'The folders in which init scripts are looked for.',
    flags: 'The arguments that the daemon is started with. BSD only.',
    control: 'The variable that turns the service on. HP-UX only.',
    manifest: 'A service manifest to import first. Solaris only.',
    timeout: since('6', 'Seconds to wait for the service to change state.'),
    logonaccount: since('6', 'The account that the service runs as. Windows only.'),
    logonpassword: since('6', "That account's password. Windows only."),
    provider: provider(PROVIDERS),
  },
});
