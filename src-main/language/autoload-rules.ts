import type { PlainCode } from '../../src-shared/codes';
import type { Diagnostic } from '../../src-shared/diagnostic';
import type { Program } from './ast';
import type { Grammar } from './grammar';
import { type Problem, toDiagnostic } from './problem';
import { isDefinition } from './validation/definition-rules';

export interface ModuleFile {
  readonly moduleName: string;
  /** Below the module's `manifests/`, `functions/` or `types/`, such as `mod/ssl.pp`. */
  readonly pathInManifests: string;
}

/** The name that Puppet expects to find in a file of a module, such as `apache::mod::ssl`. */
function nameDefinedBy({ moduleName, pathInManifests }: ModuleFile): string {
  const segments = pathInManifests === 'init.pp' ? [] : pathInManifests.replace(/\.pp$/, '').split('/');
  return [moduleName, ...segments].join('::').toLowerCase();
}

/** Since Puppet 6 a module's file may hold only definitions, and only of names that begin with its own. */
export function checkAutoloadedManifest(
  program: Program,
  file: ModuleFile,
  grammar: Grammar,
): Diagnostic<PlainCode>[] {
  const severity = grammar.misplacedInModule;
  if (severity === 'allowed') return [];
  const expected = nameDefinedBy(file);
  const problems: Problem[] = [];
  for (const statement of program.body.statements) {
    if (statement.kind === 'invalid' || (isDefinition(statement) && statement.kind !== 'node')) continue;
    const message =
      "Only classes, defines, functions and types can stand at the top level of a module's file";
    problems.push({ code: 'misplaced-code', span: statement, message });
  }
  for (const definition of program.definitions) {
    if (definition.kind === 'node' || definition.kind === 'type-alias') continue;
    if (definition.name.toLowerCase().startsWith(expected)) continue;
    const message = `Unacceptable location: '${definition.name}' cannot be defined in this file, which is for '${expected}'`;
    problems.push({ code: 'misplaced-code', span: definition, message });
  }
  return problems.map((problem) => toDiagnostic({ ...problem, severity }));
}
