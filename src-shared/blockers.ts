/** What stands between a fleet and complete catalogs, for the command line and the window alike. */
import type { NodeSummary, OpenUnknown, ProblemCause, Survey } from './api/overview';
import { groupBy } from './collections';
import type { Lack, Place } from './diagnostic';
import { hieraStubKey, TEAM_SETTINGS_FILE } from './settings';
import { UNKNOWN_TOPICS } from './unknowns';
import { listOf } from './wording';

export interface Blocker {
  summary: string;
  nodes: string[];
  remedy: string;
  /** `fails`: the nodes have no catalog. Otherwise theirs is incomplete or empty. */
  effect: 'fails' | 'incomplete' | 'empty';
  place: Place;
}

type Worded = Pick<Blocker, 'summary' | 'remedy'>;

/** Errors that leave a node its catalog. */
const ON_THE_MACHINE: readonly ProblemCause['code'][] = ['missing-source', 'fails-when-applied'];
const OR_INIT = "or let 'catwalk init --write' make one up";
const stubbing = (key: string): string => `Give ${key} a value under 'stubs' in ${TEAM_SETTINGS_FILE}`;

function wordLack({ kind, name, choices, legacy }: Lack): Worded {
  if (legacy)
    return {
      summary: `The legacy fact ${name} is not sent since Puppet 8`,
      remedy:
        'Read the structured fact instead. If the agents are older, or set include_legacy_facts, save their facts in facts/.',
    };
  const among = choices ? ` (the code or the data knows ${listOf(choices)})` : '';
  switch (kind) {
    case 'key':
      return {
        summary: `No Hiera file has the key ${name}`,
        remedy: `${stubbing(hieraStubKey(name))}, ${OR_INIT}.`,
      };
    case 'fact':
      return {
        summary: `The fact ${name} is not set`,
        remedy: `Save real facts in facts/, set it under 'factDefaults' in ${TEAM_SETTINGS_FILE}${among}, ${OR_INIT}.`,
      };
    case 'extension':
      return {
        summary: `The certificate extension ${name} is not set`,
        remedy: `Set it under 'nodes: NAME: trusted: extensions' in ${TEAM_SETTINGS_FILE}${among}, ${OR_INIT}.`,
      };
    case 'module':
      return {
        summary: `The module ${name} is not here`,
        remedy: `Add it to the Puppetfile or the module path, or list it under 'absentModules' in ${TEAM_SETTINGS_FILE}, as 'catwalk init --write' does.`,
      };
    default:
      return {
        summary: `The code cannot use what stands in for ${name}`,
        remedy: `${stubbing(name)}, ${OR_INIT}.`,
      };
  }
}

/** A fact near an error is only a suspect, so the error itself is told too. */
function wordError({ message, lack }: ProblemCause): Worded {
  const summary = message.replace(/\.?(\n[^]*)?$/, '');
  if (!lack)
    return {
      summary,
      remedy: "See 'catwalk check --node NODE'. If made-up facts are the cause, save real ones in facts/.",
    };
  const worded = wordLack(lack);
  return lack.kind === 'key' || lack.kind === 'module'
    ? worded
    : { ...worded, summary: `${summary} (${worded.summary.replace(/^T/, 't')})` };
}

/** Those with one remedy between them get the same words, and so become one blocker. */
function wordWithSharedRemedy({ kind, key, folder }: OpenUnknown): Worded | undefined {
  if (kind === 'made-up')
    return {
      summary: 'Made-up values are in use',
      remedy: `Correct each entry under 'madeUp' in ${TEAM_SETTINGS_FILE}, and move it to the top-level setting of the same name.`,
    };
  if (folder !== undefined)
    return { summary: `${folder} is outside the codebase`, remedy: `Pass --allow-read ${folder}.` };
  if (kind === 'module')
    return {
      summary: 'Modules are not installed',
      remedy:
        "Run 'catwalk modules install' for those that the Puppetfile pins, or add their folder with --modulepath.",
    };
  if (key.startsWith('eyaml '))
    return { summary: 'Hiera values are encrypted', remedy: 'Pass the private key with --eyaml-key FILE.' };
  if (key.endsWith('<<| |>>'))
    return {
      summary: 'Not all exported resources are known',
      remedy: 'Get the other nodes to compile in full, with real facts.',
    };
  if (key.startsWith('lookup(') || key.startsWith('Hiera data in '))
    return {
      summary: 'Some Hiera data is only on the server',
      remedy: `Map its folder to a copy under 'serverPaths' in ${TEAM_SETTINGS_FILE}, or name a file of dummy values under 'stubFiles'.`,
    };
  return undefined;
}

const serverPathOf = ({ key }: OpenUnknown): string[] | undefined =>
  /^(?:file|exists) (\/.*)/.exec(key)?.[1]?.split('/');

/** The server's files go by their folder, two deep. Each function has a cause of its own, which is worth telling. */
function kinOf(unknown: OpenUnknown): string {
  const { kind, key, message } = unknown;
  const folder = serverPathOf(unknown)?.slice(0, -1).slice(0, 3).join('/');
  const standsAlone = key === message || key.endsWith('()');
  return wordWithSharedRemedy(unknown)?.summary ?? folder ?? (standsAlone ? key : kind);
}

function wordUnknowns(kin: readonly [OpenUnknown, ...OpenUnknown[]]): Worded {
  const [first] = kin;
  const { kind, key, message } = first;
  const shared = wordWithSharedRemedy(first);
  if (shared) return shared;
  if (kin.length === 1)
    return {
      summary: message.replace(/\.$/, ''),
      remedy: key === message ? "See 'catwalk check'." : `${stubbing(key)}.`,
    };
  const eachOne = `each a value under 'stubs' in ${TEAM_SETTINGS_FILE}. 'catwalk check --format json' lists them.`;
  const path = serverPathOf(first)?.slice(0, -1);
  if (!path)
    return {
      summary: `${UNKNOWN_TOPICS[kind]}: ${key} and ${kin.length - 1} more`,
      remedy: `Give ${eachOne}`,
    };
  const parting = path.findIndex((name, at) => kin.some((other) => serverPathOf(other)?.[at] !== name));
  const folder = path.slice(0, parting < 0 ? undefined : parting).join('/') || '/';
  return {
    summary: `${kin.length} files in ${folder} are only on the server`,
    remedy: `Map the folder to a copy under 'serverPaths', or give ${eachOne}`,
  };
}

/** The one that holds up the most nodes first. A node that fails is only counted for its errors. */
export function blockersOf({ nodes, problems, unknowns, basis }: Survey): Blocker[] {
  const among = (indexes: readonly number[], ...statuses: NodeSummary['status'][]): string[] =>
    indexes.flatMap((index) => (statuses.includes(nodes[index]?.status) ? (nodes[index]?.name ?? []) : []));
  const open = unknowns.filter((each) => !each.stubbed && among(each.nodes, 'incomplete').length > 0);
  const found: Blocker[] = [
    ...problems
      .filter(({ severity, code }) => severity === 'error' && !ON_THE_MACHINE.includes(code))
      .map((problem): Blocker => ({
        ...wordError(problem),
        nodes: among(problem.nodes, 'failed', 'not-evaluated'),
        effect: 'fails',
        place: problem.place,
      })),
    ...basis.gaps
      .filter(({ code }) => code === 'empty-catalog')
      .map(({ remedy }): Blocker => ({
        summary: 'The catalog is empty',
        nodes: basis.empty,
        remedy,
        effect: 'empty',
        place: {},
      })),
    ...[...groupBy(open, kinOf).values()].map((kin): Blocker => ({
      ...wordUnknowns(kin),
      nodes: kin.flatMap((unknown) => among(unknown.nodes, 'incomplete')),
      effect: 'incomplete',
      place: kin.length > 1 ? {} : kin[0].place,
    })),
  ];
  const groups = groupBy(
    found.filter((blocker) => blocker.nodes.length > 0),
    ({ summary }) => summary,
  );
  return [...groups.values()]
    .map((group) => ({
      ...group[0],
      nodes: [...new Set(group.flatMap((blocker) => blocker.nodes))],
      ...(group.length > 1 && group[0].effect !== 'fails' && { place: {} }),
    }))
    .sort((a, b) => b.nodes.length - a.nodes.length);
}

/** For the end of a report that rests on nodes without a whole catalog. */
export const SEE_NODES =
  "'catwalk nodes' lists what stands in the way, and 'catwalk init' makes up what is missing.";
