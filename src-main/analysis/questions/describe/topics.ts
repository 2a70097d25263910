/** What each kind of resource says to someone who wants to know what a machine does. */
import { refOf, type CatalogResource, type Json } from '../../../../src-shared/catalog';
import { isExactNumber, writeJson } from '../../../../src-shared/json';
import type { Item, Topic } from '../../../../src-shared/questions/description';
import { isObject } from '../../../../src-shared/settings';
import { shorten } from '../../../../src-shared/wording';
import { managedName } from '../../diff/pairing';

export type Statement = Pick<Item, 'topic' | 'label' | 'detail'>;

const LONGEST_DETAIL = 140;

/** On one line. A hash is told by its keys. */
export function brief(value: Json | undefined): string {
  if (value === undefined || value === null) return '';
  if (Array.isArray(value))
    return value.map((each) => (Array.isArray(each) ? `[${brief(each)}]` : brief(each))).join(', ');
  if (typeof value !== 'object' || isExactNumber(value))
    return typeof value === 'string' ? value.replace(/\s+/g, ' ').trim() : writeJson(value);
  if (value.__ptype === 'Deferred') return `${brief(value.name)}(…), on the agent`;
  return '__ptype' in value
    ? brief(value.__pvalue)
    : `{${Object.keys(value)
        .map((key) => `${key}: …`)
        .join(', ')}}`;
}

export const clipped = (text: string): string => shorten(text, LONGEST_DETAIL);

type Parameters = (name: string) => string;

const phrases = (...parts: (string | false)[]): string => parts.filter(Boolean).join(', ');

const isGone = (get: Parameters): boolean => ['absent', 'purged'].includes(get('ensure'));

function ofPackage(get: Parameters): string {
  const isPlain = ['', 'present', 'installed'].includes(get('ensure'));
  return phrases(isPlain ? 'installed' : get('ensure'), get('provider') && `by ${get('provider')}`);
}

function ofService(get: Parameters): string {
  const state =
    new Map([
      ['true', 'running'],
      ['false', 'stopped'],
    ]).get(get('ensure')) ?? get('ensure');
  const boot =
    new Map([
      ['true', 'starts at boot'],
      ['false', 'not at boot'],
    ]).get(get('enable')) ?? get('enable');
  return phrases(state, boot) || 'state not managed';
}

const ofUser = (get: Parameters): string =>
  phrases(
    'user',
    get('uid') && `uid ${get('uid')}`,
    get('shell') && `shell ${get('shell')}`,
    get('groups') && `in ${get('groups')}`,
  );

function ofCron(get: Parameters): string {
  // `absent` clears a field.
  const field = (name: string): string => (get(name) === 'absent' ? '' : get(name).replaceAll(' ', ''));
  const fields = ['minute', 'hour', 'monthday', 'month', 'weekday'].map((name) => field(name) || '*');
  const when = field('special') ? `@${field('special')}` : fields.join(' ');
  return `${when} as ${get('user') || 'root'}: ${get('command')}`;
}

function ofFile(get: Parameters): string {
  const target = get('ensure').startsWith('/') ? get('ensure') : get('target');
  const kind = target ? `link to ${target}` : get('ensure') === 'directory' && 'folder';
  const owner = get('owner') + (get('group') && `:${get('group')}`);
  return phrases(kind, get('purge') === 'true' && 'purged', owner, get('mode'));
}

/** Without a command it runs its title. */
function ofExec(get: Parameters): string {
  const condition = get('refreshonly') === 'true' ? 'when notified' : '';
  return [condition, get('command')].filter(Boolean).join(': ');
}

const TYPES = new Map<string, readonly [Topic, (get: Parameters) => string]>([
  ['Package', ['package', ofPackage]],
  ['Service', ['service', ofService]],
  ['User', ['user', ofUser]],
  ['Group', ['user', (get) => phrases('group', get('gid') && `gid ${get('gid')}`)]],
  ['Cron', ['schedule', ofCron]],
  ['Scheduled_task', ['schedule', (get) => `${get('command')} ${get('arguments')}`.trim()]],
  ['Schedule', ['schedule', (get) => phrases("one of Puppet's own schedules", get('period'), get('range'))]],
  ['File', ['file', ofFile]],
  ['Concat_file', ['file', (get) => phrases('from fragments', ofFile(get))]],
  ['Exec', ['command', ofExec]],
]);

/** They only order others, or are told with the file that they are a part of. */
const PLUMBING = new Set(['Anchor', 'Stage', 'Concat_fragment']);

const CRON_FILE = /^\/etc\/cron\.(d|hourly|daily|weekly|monthly)\/[^/]+$/;
const TIMER_FILE = /\/systemd\/system\/[^/]+\.timer$/;

/** A file that is a job by where it lies. */
function jobIn(path: string, content: string): Statement[] {
  const lines = content.split('\n').map((line) => line.trim());
  const period = CRON_FILE.exec(path)?.[1];
  if (period === undefined && !TIMER_FILE.test(path)) return [];
  const times = lines.filter((line) => (period ? /^[\d*@]/ : /^On\w+=/).test(line));
  return [{ topic: 'schedule', label: path, detail: period && period !== 'd' ? period : times.join('; ') }];
}

/** Those such as `db_port` name a port of some other machine. */
const PORT_PARAMETER = /^(d?ports?|(listen|bind|ssl|tls|https?|server|service|tcp|udp)_ports?)$/;
const PORT = /^\d{1,5}([-:]\d{1,5})?$/;

/** Of any class, define or type. */
export function portsIn(resource: CatalogResource): Statement[] {
  const { type, title, parameters = {} } = resource;
  const get: Parameters = (name) => brief(parameters[name]);
  if (isGone(get)) return [];
  const verdict = (get('action') || get('jump')).toLowerCase();
  const isOutgoing = type === 'Firewall' && get('chain') === 'OUTPUT';
  const rule = phrases(
    verdict,
    get('proto') || 'tcp',
    isOutgoing && 'outgoing',
    get('source') && `from ${get('source')}`,
  );
  const owner = type === 'Class' ? title.toLowerCase() : type.toLowerCase();
  const named = Object.entries(parameters).flatMap(([name, value]) =>
    PORT_PARAMETER.test(name) && !isObject(value)
      ? brief(value)
          .split(/[\s,]+/)
          .map((label) => ({
            label,
            detail: type === 'Firewall' ? `the firewall: ${rule}` : `$${name} of ${owner}`,
          }))
      : [],
  );
  const listening = /::listen$/i.test(type) ? [{ label: title.replace(/^.*:/, ''), detail: owner }] : [];
  return [...named, ...listening]
    .filter(({ label }) => PORT.test(label))
    .map((each) => ({ topic: 'port', ...each }));
}

/** Of a resource that is no class or define. Its values are masked already. */
export function statementsOf(resource: CatalogResource): Statement[] {
  const { type, title, parameters = {} } = resource;
  if (PLUMBING.has(type)) return [];
  const get: Parameters = (name) => brief(parameters[name]);
  const [topic, word] = TYPES.get(type) ?? ['other', () => get('value') && `= ${get('value')}`];
  const label = topic === 'other' ? refOf(resource) : type === 'Exec' ? title : managedName(resource);
  if (isGone(get)) return [{ topic, label, detail: type === 'Group' ? 'group, removed' : 'removed' }];
  const content = typeof parameters.content === 'string' ? parameters.content : '';
  return [{ topic, label, detail: word(get) }, ...(topic === 'file' ? jobIn(label, content) : [])];
}
