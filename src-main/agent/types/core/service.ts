import type { Instance } from '../instance';
import { always, type TypeRules } from '../rules';
import type { AgentError } from '../view';

function* validate(resource: Instance): Iterable<AgentError> {
  if (resource.puppet === '3') return;
  const enable = resource.text('enable') ?? '';
  const provider = resource.text('provider');
  const isOwn = provider !== undefined && resource.wordsOf('provider').includes(provider);
  const isWindows = resource.has('provider') ? provider === 'windows' : resource.onWindows;
  // These have no `enable` at all, and the agent drops it.
  const ignoresEnable = ['base', 'init', 'service'].includes(provider ?? '');
  const isKnown = (isOwn && !ignoresEnable) || !resource.has('provider');
  if (isKnown && !isWindows && ['manual', 'delayed'].includes(enable))
    yield { message: `enable => ${enable} works only on Windows`, attribute: 'enable' };
  if (isKnown && enable === 'mask' && (isWindows || (isOwn && provider !== 'systemd')))
    yield { message: 'enable => mask works only with systemd', attribute: 'enable' };
  if (isWindows && resource.has('logonpassword') && !resource.has('logonaccount'))
    yield { message: 'logonpassword needs a logonaccount', attribute: 'logonpassword' };
}

export const service: TypeRules = { refreshable: always, validate };
