import { isError } from '../../../src-shared/diagnostic';
import type { FunctionDefinition, Program, TypeAlias } from '../../language/ast';
import { placeOf, spanOver } from '../../language';
import { PuppetError } from '../../values';
import { PlacedError } from '../context';
import { Skip } from '../evaluation/problems';
import type { LoaderHost } from './loader-host';
import { type Language, parseFile } from './parse-cache';

/** Parses a file and reports what is wrong with it. Even a file with errors has a tree. */
export function loadProgram(
  host: LoaderHost,
  path: string,
  language: Language,
  grammar = host.dialect.grammar,
): { program: Program; broken: boolean } {
  const parsed = parseFile(host.tree, path, language, grammar);
  if (!parsed) {
    throw new PuppetError('unreadable-file', host.tree.obstacle(path)?.message ?? `${path} cannot be read.`);
  }
  for (const diagnostic of parsed.diagnostics) host.log.addDiagnostic(diagnostic);
  const broken = parsed.diagnostics.some(isError);
  if (broken) host.log.skippedCode = true;
  return { program: parsed.program, broken };
}

interface SoleDefinitions {
  function: FunctionDefinition;
  'type-alias': TypeAlias;
}

/** The file of a function or a type alias must hold that definition and nothing else. */
export function loadSoleDefinition<Kind extends keyof SoleDefinitions>(
  host: LoaderHost,
  path: string,
  kind: Kind,
  name: string,
  grammar = host.dialect.grammar,
): SoleDefinitions[Kind] {
  const { program, broken } = loadProgram(host, path, 'manifest', grammar);
  if (broken) throw new Skip();
  const isWanted = (node: { kind: string }): node is SoleDefinitions[Kind] => node.kind === kind;
  const [first, second] = program.body.statements;
  const what = `the ${kind === 'function' ? 'function' : 'type'} '${name}'`;
  if (!first || !isWanted(first) || first.name.toLowerCase() !== name.toLowerCase()) {
    throw new PlacedError(
      'misplaced-definition',
      `${path} must define ${what}.`,
      placeOf(spanOver(first ?? program)),
    );
  }
  if (second)
    throw new PlacedError('misplaced-definition', `${path} may hold only ${what}.`, placeOf(second));
  return first;
}
