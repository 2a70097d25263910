/** A Ruby function that needs the real server is no error, but all that rests on its result is left out. */
import { callAt, nameOfCall } from '../../analysis/lacks';
import type { Compilation, Operation } from '../../compiler/model';
import type { Obstacle } from './guess';
import { resultGuesses, type Attempt } from './suspect-guesses';

/** These have no result to make up, or are not the site's own. */
export const NO_RESULT = /^(\w+::)?(validate|assert|is)_|template$|epp$|^(create|ensure)_|^$/;

/** Either the sandbox could not run them, or they failed for want of a file, a command or the network. */
function skippedFunctions(compilation: Compilation): string[] {
  const beyondSandbox = compilation.unknowns
    .filter(({ kind, key, stubbed }) => kind === 'command' && !stubbed && key.endsWith('()'))
    .map(({ key }) => key.slice(0, -'()'.length));
  const excused = compilation.problems
    .filter(({ code, severity }) => code === 'unsupported' && severity === 'warning')
    .flatMap(({ place }) => callAt(compilation, place)?.node ?? [])
    .flatMap((call) => nameOfCall(call) ?? []);
  return [...new Set([...beyondSandbox, ...excused])].filter((name) => !NO_RESULT.test(name));
}

/** A stub answers every call. So stdlib's functions get none, nor does one that gave a real result. */
export function mayBeReplaced({ code }: Attempt, name: string): boolean {
  const { history, environment } = code.compilation;
  const ending = `/functions/${name.replaceAll('::', '/')}.rb`;
  const isReliable = ({ read, result }: Operation): boolean =>
    read.some(
      (origin) =>
        origin.origin === 'file' &&
        origin.role === 'function' &&
        origin.file.endsWith(ending) &&
        (result !== null || environment.modules.owning(origin.file)?.name === 'stdlib'),
    );
  return !history.operations.some(isReliable);
}

export const skipsOf = (attempt: Attempt): Obstacle[] =>
  skippedFunctions(attempt.code.compilation)
    .filter((name) => mayBeReplaced(attempt, name))
    .map((name) => ({ id: `${name}()`, count: 1, isInSite: false, guesses: resultGuesses(attempt, name) }));
