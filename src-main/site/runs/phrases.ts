/** What Puppet's sentences mean, in the wording of 2.6 to 8. Syslog loses the level, so that it decides least. */
import type { Ref } from '../../../src-shared/diagnostic';
import type { RecordedRun, RecordedStop, ServerPlace } from '../../../src-shared/runs/record';
import type { Entry } from './entries';
import { capitalized, refsIn } from './sources';

const CITATION =
  /\(file: ([^\n,]+), line: (\d+)(?:, column: \d+)?\)|(?:at|in file) ((?:[A-Z]:)?\/[^\s:]+)(?::| at line |, line )(\d+)(?::\d+)?/g;

export const placesIn = (text: string): ServerPlace[] =>
  [...text.matchAll(CITATION)].map(([, newFile, newLine, file = newFile, line = newLine]) => ({
    file: file ?? '',
    line: Number(line),
  }));

export type Event =
  | { kind: 'failed'; reason: string }
  | { kind: 'skipped'; failed?: Ref }
  | { kind: 'changed'; to?: string }
  | { kind: 'output' | 'pending' | 'refreshed' | 'routine' }
  | { kind: 'timed'; seconds: number };

const FAILURE =
  /^(?:change from .*? failed: |Could not evaluate: |Failed to retrieve current state of resource: |(?=Failed to (?:call|generate) |Provider \S+ is not functional|Skipping because provider prefetch|Prefetch failed|Could not restart))(.*)/s;
const CHANGE =
  /^(?:created|removed|executed successfully|defined|undefined|Triggered|\w+ changed|changed|\[redacted\])\b/;
const ROUTINE =
  /^(?:Scheduling|Unscheduling|Filebucketed|Recursively backing up|Starting to evaluate|Tidying|audit change|Not (?:tagged|scheduled)|Skipping resources in class)/;
const DIFF = /^(?:[\s+@\\-]|$|\[diff redacted\]|Binary files)/;

/** What a resource says. Undefined where that is not understood. */
export function eventOf(
  { level, message }: Entry,
  ref: Ref,
  attribute: string | undefined,
): Event | undefined {
  if (
    message.endsWith('(noop)') ||
    message.includes(' (noop) (') ||
    message.startsWith('Would have triggered')
  )
    return { kind: 'pending' };
  const isOutput = attribute === 'returns' && !message.startsWith('change from ');
  const reason = level === 'notice' || isOutput ? undefined : FAILURE.exec(message)?.[1];
  if (reason !== undefined || level === 'error') return { kind: 'failed', reason: reason ?? message };
  const failed = /^(?:Class d|D)ependency (.*\]) has (?:\d+ failures|failures: \w+)/s.exec(message)?.[1];
  if (failed) return { kind: 'skipped', failed: capitalized(failed) };
  if (message.startsWith('Skipping because of failed dependencies')) return { kind: 'skipped' };
  if (/^Trigger(ed|ing) 'refresh' from/.test(message)) return { kind: 'refreshed' };
  const seconds = /^(?:Ev|V)aluated in ([\d.]+) seconds/i.exec(message)?.[1];
  if (seconds) return { kind: 'timed', seconds: Number(seconds) };
  if (ref.startsWith('Exec[') && attribute === 'returns' && level !== 'info')
    return { kind: message.startsWith('executed successfully') ? 'changed' : 'output' };
  if (level === 'info' || ROUTINE.test(message) || (attribute === 'content' && DIFF.test(message)))
    return { kind: 'routine' };
  // A module's type may word its changes as it likes.
  if (attribute === undefined || !(level === 'notice' || CHANGE.test(message))) return undefined;
  return { kind: 'changed', to: / (?:to|as) (.*?)(?: \(corrective\))?$/s.exec(message)?.[1] };
}

export type News = Pick<RecordedRun, 'node' | 'environment' | 'version'> & {
  moment?: 'start' | 'finish' | 'abort';
};

const NEWS: readonly (readonly [RegExp, News['moment']])[] = [
  [/^Compiled (?:static )?catalog for (?<node>\S+)(?: in environment (?<environment>\w+))?/, 'start'],
  [/^Caching catalog for (?<node>\S+)/, 'start'],
  [/^Applying configuration version '(?<version>.*)'/s, 'start'],
  [/^Using (?:configured )?environment '(?<environment>\w+)'/, 'start'],
  [/^(?:Retrieving (?:plugin|locales)|Loading facts|Starting Puppet client|Requesting catalog)/, 'start'],
  [/^(?:Applied catalog|Finished catalog run) in/, 'finish'],
  [/^Could not retrieve catalog; skipping run|One or more resource dependency cycles/, 'abort'],
  [
    /^(?:Catalog compiled by|Not using cache on failed|Using cached catalog|Caught \w+|Computing checksum|FileBucket |Creating state file|Try the '--graph'|Wrapped exception|Cycle graph written)/,
    undefined,
  ],
];

/** What Puppet itself says of the run's course. */
export function newsOf(message: string): News | undefined {
  for (const [pattern, moment] of NEWS) {
    const match = pattern.exec(message);
    if (match) return { ...match.groups, moment };
  }
  return undefined;
}

const WRAPPING =
  /^(?:Could not retrieve catalog from remote server: |Error \d+ on SERVER: |Server Error: |Failed to apply catalog: |Could not apply complete catalog: |Could not run Puppet configuration client: )+/;

const STOPS: readonly (readonly [RecordedStop['kind'], RegExp])[] = [
  ['cycle', /Found (?:\d+ )?dependency cycles?/],
  [
    'dependency',
    /Could not find (?:dependency|dependent) |Could not find resource '.*' (?:in parameter|for relationship)|Invalid relationship: /,
  ],
  [
    'compile',
    /^(?:Could not retrieve catalog from remote server|Error [45]00 on SERVER|Server Error|Evaluation Error|Could not parse for environment|Syntax error|Duplicate de)/,
  ],
  [
    'catalog',
    /^(?:Failed to apply catalog|Could not apply complete catalog|Could not run Puppet configuration client|Parameter \w+ failed|Validation of \S+\[|Cannot alias |Unknown function '|Could not set \w+ on )/,
  ],
];

export function stopOf({ level, message: text }: Entry): (RecordedStop & { node?: string }) | undefined {
  if (level !== undefined && level !== 'error') return undefined;
  const node = / on node (\S+)$/m.exec(text)?.[1];
  // People write "on node" too.
  const isOfCompile = node !== undefined && (level === 'error' || placesIn(text).length > 0);
  const kind = STOPS.find(([, pattern]) => pattern.test(text))?.[0] ?? (isOfCompile && 'compile');
  if (!kind) return undefined;
  const message = text.replace(WRAPPING, '').replace(/(?:\\n|\n|; )[Tt]ry (?:using )?the '--graph'.*/s, '');
  return { kind, message, refs: refsIn(message), places: placesIn(message), node };
}
