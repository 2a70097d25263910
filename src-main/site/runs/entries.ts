/** From the lines of a log to Puppet's messages, whichever destination wrote them. */
import { stripVTControlCharacters } from 'node:util';
import { attempt } from '../../storage/disk-errors';
import { splitSource } from './sources';

export interface Entry {
  line?: number;
  /** Syslog's files and journalctl do not show it. */
  level?: 'error' | 'warning' | 'notice' | 'info';
  /** Such as `/Stage[main]/App/Exec[migrate]/returns`. Absent where Puppet itself speaks. */
  source?: string;
  message: string;
  /** As syslog gives them. */
  host?: string;
  process?: string;
}

const LEVELS = new Map<string, Entry['level']>([
  ...['err', 'error', 'alert', 'emerg', 'emergency', 'crit', 'critical'].map(
    (name) => [name, 'error'] as const,
  ),
  ['warning', 'warning'],
  ['notice', 'notice'],
  ['info', 'info'],
  ['debug', 'info'],
]);

export const levelOf = (name: string): Entry['level'] => LEVELS.get(name.toLowerCase().replace(/^:/, ''));

const CLOCK = String.raw`\d\d:\d\d:\d\d(?:[.,]\d+)?`;
const ZONE = String.raw`(?: ?(?:Z|[+-]\d\d:?\d\d)| [A-Z]{3,4}(?= ))?`;
const TIME = String.raw`(?:\w{3} )?(?:\d{4}-\d\d-\d\d[T ]|\p{L}{3,4}\.? +\d\d? )${CLOCK}${ZONE}(?: \d{4}(?= ))?`;

const SYSLOG = new RegExp(
  String.raw`^${TIME} (\S+) ([\w./-]+)(?:\[(\d+)\])?: ?(?:\[ID [^\]]*\] )?(.*)`,
  'su',
);
const LOG_FILE = new RegExp(String.raw`^${TIME} (.+?) \((\w+)\): (.*)`, 'su');
/** What a mail, a CI server, Vagrant or Packer, Compose, `docker build` and Fabric put before each line. */
const RELAYS = [
  '(?:> ?)+',
  String.raw`\[?(?:${TIME}|${CLOCK})\]?:? +`,
  String.raw`(?:==> )?[\w.-]+: `,
  String.raw`[\w.-]+ +\| `,
  String.raw`#\d+ [\d.]+ `,
  String.raw`\[[\w.@-]+\] out: `,
];
const RELAY = new RegExp(String.raw`^\s*(?:${RELAYS.join('|')})?`, 'u');
const LONGEST_PATH = 4000;
const PROMPT = /^(?:\[[\w.-]+@[^\]]*\]|[\w.-]+@[\w.-]+:\S*)[#$](?: |$)/;

/** Colour codes also come with their escape spelt out, or lost in a paste. */
const withoutColour = (line: string): string =>
  stripVTControlCharacters(line).replace(
    /(?:#033|\^\[|\\e|\\033|\\u001b|␛)\[[\d;]*m|\[(?:[01];3\d|0)m|^\[m/g,
    '',
  );

function fromConsole(text: string): Entry | undefined {
  const [, name = '', rest = ''] = /^(\w+): ?(.*)/s.exec(text) ?? [];
  const level = levelOf(name);
  return level && { level, ...(splitSource(rest, ': ') ?? { message: rest }) };
}

/** Syslog's form, or a console's line of which the start was not copied. */
const withoutLevel = (text: string): Entry | undefined =>
  text.startsWith('(/') || /^\([A-Z][\w:]*\[[^\]]*\]\) \S/.test(text)
    ? splitSource(text.slice(1), ') ')
    : text.startsWith('/')
      ? splitSource(text, ': ')
      : undefined;

export const entryOf = (level: string, source: string, message: string): Entry => ({
  level: levelOf(level),
  ...(source !== 'Puppet' && { source }),
  message,
});

function fromSyslog(
  program: string,
  logged: string,
  origin: Pick<Entry, 'host' | 'process'>,
): Entry | 'foreign' {
  const shown = fromConsole(logged);
  if (/puppet(?!db|server|-master)|openvox/.test(program))
    return { ...(shown ?? withoutLevel(logged) ?? { message: logged }), ...origin };
  // Such as cloud-init, which passes on what `puppet apply` printed.
  return shown?.source ? { ...shown, host: origin.host } : 'foreign';
}

/** The journal writes a field that has control characters, such as colour codes, as a list of bytes. */
const fieldText = (field: unknown): string | undefined =>
  Array.isArray(field) ? Buffer.from(field).toString() : typeof field === 'string' ? field : undefined;

/** A row of `journalctl -o json`. */
function fromJournal(row: Record<string, unknown>): Entry | 'foreign' {
  const program = fieldText(row.SYSLOG_IDENTIFIER ?? row._COMM) ?? '';
  const logged = withoutColour(fieldText(row.MESSAGE) ?? '').trimEnd();
  return fromSyslog(program, logged, { host: fieldText(row._HOSTNAME), process: fieldText(row._PID) });
}

function fromJson(text: string): Entry | 'foreign' | undefined {
  const row = attempt(() => JSON.parse(text.replace(/^\[|,$/g, '')) as Record<string, unknown>);
  if (row && 'MESSAGE' in row) return fromJournal(row);
  const { level, source, message } = row ?? {};
  return typeof level === 'string' && typeof message === 'string'
    ? entryOf(level, String(source), message)
    : undefined;
}

/** `foreign`: another program wrote it. Undefined for text with no sign of where it came from. */
function readLine(text: string): Entry | 'foreign' | undefined {
  if (/^\[?\{"/.test(text)) return fromJson(text);
  const [, host, program = '', process, logged = ''] = SYSLOG.exec(text) ?? [];
  if (host !== undefined) return fromSyslog(program, logged.replaceAll('#012', '\n'), { host, process });
  const [, source = '', level = '', message = ''] = LOG_FILE.exec(text) ?? [];
  if (levelOf(level)) return entryOf(level, source, message);
  return fromConsole(text.trimStart()) ?? fromConsole(text.replace(RELAY, '')) ?? withoutLevel(text.trim());
}

/** A title may have line breaks, and the path is then not whole yet. */
const isInTitle = ({ source, message }: Entry): boolean =>
  source === undefined && message.startsWith('/Stage[') && message.length < LONGEST_PATH;

/** A message of several lines has its level only on the first. Puppet's own notices have one line. */
const goesOn = ({ level, source, message }: Entry): boolean =>
  level === 'error' ||
  level === 'warning' ||
  ((source !== undefined || isInTitle({ message })) && level !== undefined);

/** A file's own line, such as ` error: 404`, may look like one of Puppet's. */
const isInDiff = (text: string, { source, message }: Entry): boolean =>
  Boolean(source?.endsWith('/content')) &&
  /^\s*--- /.test(message) &&
  /^[ +-]/.test(text) &&
  !text.includes('/Stage[');

/** Puts each row of `journalctl -o json-pretty` on its first line, and leaves the others empty. */
const withWholeRows = (log: string): string =>
  log.replace(/^\{\r?\n(?:[ \t].*\r?\n)+\}/gm, (row) =>
    row.includes('"__CURSOR"') ? row.replace(/\r?\n\s*/g, '') + row.replace(/[^\n]/g, '') : row,
  );

/** Text that is nothing of Puppet's comes as an entry with neither level nor source. */
export function entriesIn(log: string): Entry[] {
  const entries: Entry[] = [];
  let open: Entry | undefined;
  for (const [index, raw] of withWholeRows(log)
    .split(/\r\n|\n|\r/)
    .entries()) {
    const text = withoutColour(raw).trimEnd();
    const read = open && isInDiff(text, open) ? undefined : readLine(text);
    if (read === 'foreign' || /^-- .* --$/.test(text)) open = undefined;
    else if (read) {
      const entry = { ...read, line: index + 1 };
      // The reason for this warning is a message of its own, which reads like a failed compile.
      if (entries.at(-1)?.message.startsWith('Unable to fetch my node definition')) entry.level ??= 'warning';
      entries.push(entry);
      open = goesOn(entry) ? entry : undefined;
    } else if (open && !PROMPT.test(text)) {
      open.message += `\n${text}`;
      if (isInTitle(open)) Object.assign(open, splitSource(open.message, ': '));
    } else if (text !== '') {
      entries.push({ message: text.trim(), line: index + 1 });
      open = undefined;
    }
  }
  return entries;
}
