/** Holds a compile that used the direct tier against one that left all Ruby to CRuby. */
import { placeOf } from '../../language';
import { isArray, isHash, puppetLiteral, Sensitive, type Value } from '../../values';
import type { Compilation, Origin, Problem } from '../model';

function written(value: Value): string {
  if (isArray(value)) return `[${value.map(written).join()}]`;
  if (isHash(value)) return `{${value.entries().map(written).join()}}`;
  return value instanceof Sensitive ? `Sensitive(${written(value.value)})` : puppetLiteral(value);
}

/** What it was itself made from is compared where it was made. */
function nameOf(origin: Origin): string {
  switch (origin.origin) {
    case 'variable':
    case 'assignment':
      return `${origin.name} ${JSON.stringify(origin.span && placeOf(origin.span))}`;
    case 'branch':
      return JSON.stringify(placeOf(origin.node));
    case 'operation':
      return origin.kind;
    default:
      return JSON.stringify(origin);
  }
}

/** To read a variable twice is to read it once. */
const namesOf = (origins: readonly Origin[]): string => [...new Set(origins.map(nameOf))].join();

interface Fact {
  readonly text: string;
  readonly file?: string | undefined;
}

const ASPECTS: Readonly<Record<string, (compilation: Compilation) => Fact[]>> = {
  'a call, its result or its origins': ({ history }) =>
    history.operations.map(({ args, result, failure, given, read }) => ({
      text: [written(args), written(result), failure, namesOf(given), namesOf(read)].join('\n'),
      file: read.find((origin) => origin.origin === 'file')?.file,
    })),
  'a problem': ({ problems }) =>
    problems.map(({ code, message, place }) => ({
      text: JSON.stringify([code, message, place]),
      file: place.file,
    })),
  'what is unknown': ({ unknowns }) => unknowns.map(({ key, place }) => ({ text: key, file: place.file })),
  'a resource or its origins': ({ resources }) =>
    resources.map(({ ref, tags, parameters }) => {
      const values = [...parameters].map(([name, { value, inputs }]) => [
        name,
        written(value),
        namesOf(inputs),
      ]);
      return { text: JSON.stringify([ref, [...tags], values]) };
    }),
  'the files that were read': ({ readSet }) =>
    [readSet.files, readSet.kinds, readSet.listings].flatMap((answers) =>
      [...answers.keys()].sort().map((file) => ({ text: file, file })),
    ),
};

/** The message names no value, which might be a secret. */
function firstDifference(direct: Compilation, inSandbox: Compilation): Problem | undefined {
  for (const [aspect, factsOf] of Object.entries(ASPECTS)) {
    const [ours, theirs] = [factsOf(direct), factsOf(inSandbox)];
    const longer = ours.length > theirs.length ? ours : theirs;
    const differing = longer.find((_, index) => ours[index]?.text !== theirs[index]?.text);
    if (!differing) continue;
    const message = `Running Ruby directly and in CRuby differ in ${aspect}. Set CATWALK_DIRECT_RUBY=off, and report this.`;
    return { severity: 'error', code: 'internal', message, place: { file: differing.file }, related: [] };
  }
  return undefined;
}

/** Each tier counts its own work, so compiles that met a limit end in different places. */
const metLimit = ({ problems }: Compilation): boolean =>
  problems.some(({ code }) => code === 'limit' || code === 'memory-limit');

export function heldAgainst(direct: Compilation, inSandbox: Compilation): Compilation {
  const difference = metLimit(direct) && metLimit(inSandbox) ? undefined : firstDifference(direct, inSandbox);
  return difference ? { ...direct, problems: [difference, ...direct.problems] } : direct;
}
