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

const ranFunction = ({ read }: Operation, name: string): boolean =>
  read.some(
    (origin) =>
      origin.origin === 'file' &&
      origin.role === 'function' &&
      origin.file.endsWith(`/functions/${name.replaceAll('::', '/')}.rb`),
  );

/** A stub answers every call, so a function that gave a real result to any gets none. Nor does a Hiera backend. */
export function skipsOf(attempt: Attempt): Obstacle[] {
  const { compilation } = attempt.code;
  const hasWorked = (name: string): boolean =>
    compilation.history.operations.some((each) => each.result !== null && ranFunction(each, name));
  return skippedFunctions(compilation)
    .filter((name) => attempt.code.callsOf(name).length > 0 && !hasWorked(name))
    .map((name) => ({ id: `${name}()`, count: 1, isInSite: false, guesses: resultGuesses(attempt, name) }));
}
