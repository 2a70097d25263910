import type { InitPlan } from './api/init';
import type { MadeUpRules } from './settings';
import { countOf, listOf } from './wording';

const spelled = (rules: MadeUpRules): string =>
  listOf(Object.entries(rules).map(([name, value]) => `'${name}: ${value}'`));

/** Sentences, for the command line and the window. */
export function describePlan({
  nodes,
  guesses,
  sources,
  missingModules,
  hiera,
  rules,
  needlessRules,
}: Omit<InitPlan, 'baseId'>): string[] {
  const namesOf = (isEmpty: boolean): string[] =>
    nodes.flatMap((each) => (!each.compiles && each.isEmpty === isEmpty ? each.node : []));
  const [failing, empty] = [namesOf(false), namesOf(true)];
  const count = nodes.length - failing.length - empty.length;
  const refused = nodes.flatMap((each) => (each.isRefused ? each.node : []));
  return [
    `${count} of ${countOf(nodes.length, 'node')} ${nodes.length === 1 ? 'compiles' : 'compile'}.`,
    ...(guesses > 0
      ? [
          `That takes ${countOf(guesses, 'guess', 'guesses')}. A node that uses one is incomplete until you confirm it.`,
        ]
      : []),
    ...(rules ? [`More nodes compile with ${spelled(rules)}, so that is a guess too.`] : []),
    ...(needlessRules
      ? [`The nodes now compile without ${spelled(needlessRules)} too. Confirm that guess, or remove it.`]
      : []),
    ...(hiera ? [`No hiera.yaml here leads to the data, so ${hiera.path} is a guess at the server's.`] : []),
    ...(sources.length > 0 ? [`Read from the codebase's tests: ${listOf(sources)}.`] : []),
    ...(missingModules.length > 0
      ? [
          `The catalogs lack what ${listOf(missingModules)} would declare. Install the modules ('catwalk modules install', or 'git submodule update --init'), and run this again.`,
        ]
      : []),
    ...(failing.length > 0 ? [`Still failing: ${listOf(failing)}.`] : []),
    ...(refused.length > 0 ? [`Compiling, but with errors for the agent: ${listOf(refused)}.`] : []),
    ...(empty.length > 0 ? [`Still empty: ${listOf(empty)}.`] : []),
  ];
}
