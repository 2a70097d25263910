import type { PlainCode } from '../../../src-shared/codes';
import { uniqueBy } from '../../../src-shared/collections';
import type { Place } from '../../../src-shared/diagnostic';
import { TEAM_SETTINGS_FILE } from '../../../src-shared/settings';
import type { Compilation, Unknown } from '../../compiler/model';
import { leavesRoot, parentOf, pathWithin, type Obstacle } from '../../source';
import type { OpenedTree } from './trees';

/** A way in which the files of a compile are known not to be those on the server. */
interface Gap {
  code: PlainCode;
  kind: Unknown['kind'];
  key: string;
  message: string;
  place: Place;
  folder?: string | undefined;
  /** A warning unless it says otherwise. */
  severity?: 'error';
}

/** Files that the compile looked for, and took for absent only because Catwalk could not read them. */
function obstacles({ readSet, tree }: Compilation): Gap[] {
  const found: Obstacle[] = [];
  const examine = (answer: string | null, path: string): void => {
    const obstacle = answer === null && !leavesRoot(path) && tree.obstacle(path);
    if (obstacle) found.push(obstacle);
  };
  for (const answers of [readSet.kinds, readSet.files, readSet.listings]) answers.forEach(examine);
  return uniqueBy(found, ({ message }) => message).map(({ message, folder }) => ({
    code: 'unreadable-file',
    kind: 'server-file',
    key: message,
    message: folder
      ? `${message} Allow that folder in the settings, or with --allow-read ${folder}.`
      : message,
    place: {},
    folder,
  }));
}

function pinGaps({ readSet, settings }: Compilation, { placements, pinProblems }: OpenedTree): Gap[] {
  const asked = [...readSet.files.keys(), ...readSet.kinds.keys()];
  const mismatches = placements
    .filter(({ stale, state }) => stale || state === 'missing')
    .filter(({ pin, note }) => note && asked.some((path) => pathWithin(pin.path, path) !== undefined))
    .map(({ pin, note }) => ({ code: 'module-mismatch' as const, message: note ?? '', place: pin.place }));
  const deploysThisCode = ({ file = '' }: Place): boolean =>
    pathWithin(parentOf(file), settings.environmentRoot) !== undefined;
  const faults = pinProblems.map(({ message, stopsDeployment, ...place }) => ({
    code: 'bad-pin' as const,
    message,
    place,
    ...(stopsDeployment && deploysThisCode(place) && { severity: 'error' as const }),
  }));
  return [...faults, ...mismatches].map((gap) => ({ ...gap, kind: 'module', key: gap.message }));
}

/** One warning for all of them, however many a node uses. */
function guesses({ node, unknowns }: Compilation): Gap[] {
  if (!node.isMadeUp && !unknowns.some(({ kind }) => kind === 'made-up')) return [];
  const message = `Guesses under 'madeUp' are in use. Correct each, and move it out of there to confirm it.`;
  return [{ code: 'made-up', kind: 'made-up', key: message, message, place: { file: TEAM_SETTINGS_FILE } }];
}

/** The compiler cannot see these gaps. Each becomes a problem, and marks the result as incomplete. */
export function withGaps(compilation: Compilation, opened: OpenedTree): Compilation {
  const gaps = [...obstacles(compilation), ...pinGaps(compilation, opened), ...guesses(compilation)];
  if (gaps.length === 0) return compilation;
  return {
    ...compilation,
    problems: [
      ...compilation.problems,
      ...gaps.map(({ severity = 'warning' as const, code, message, place }) => ({
        severity,
        code,
        message,
        place,
        related: [],
      })),
    ],
    unknowns: [
      ...compilation.unknowns,
      ...gaps.map(({ code, severity, ...unknown }) => ({ ...unknown, stubbed: false })),
    ],
  };
}
