/** The faults that a file has by itself, whatever else is in the codebase. */
import type { Code } from '../../../src-shared/codes';
import { type Diagnostic, isError, type Severity } from '../../../src-shared/diagnostic';
import type { Names } from '../../compiler';
import type { Problem } from '../../compiler/model';
import { faultsOfKeys, HieraError, readConfig, readDataFile, readHieraOneConfig } from '../../hiera';
import { checkAutoloadedManifest, placeOf, SourceFile, type ParseResult, type Span } from '../../language';
import { erbFault } from '../../ruby/parse';
import type { Workspace } from '../editor/workspace';
import { hieraVersionOf } from '../hiera-levels';
import { type ListedFile, placeInModule } from './files';

export const diagnosticAt = (
  span: Span,
  code: Code,
  message: string,
  severity: Severity = 'error',
): Diagnostic => ({ severity, code, message, ...placeOf(span), related: [] });

export const diagnosticOf = ({ severity, code, message, place, related }: Problem): Diagnostic => ({
  severity,
  code,
  message,
  ...place,
  related: [...related],
});

export function faultsInCode(
  file: ListedFile,
  { program, diagnostics }: ParseResult,
  { dialect }: Workspace,
  names: () => Names,
): Diagnostic[] {
  // The parser's repairs are guesses, which only a compile can check.
  const faults = diagnostics.map(({ fixes, ...diagnostic }): Diagnostic => diagnostic);
  const { folder, rest = '' } = placeInModule(file) ?? {};
  if (!file.module || file.kind !== 'manifest' || faults.some(isError)) return faults;
  const moduleName = file.module.name;
  if (folder === 'manifests')
    return [
      ...faults,
      ...checkAutoloadedManifest(program, { moduleName, pathInManifests: rest }, dialect.grammar),
    ];
  // A file with only comments, as stdlib has one, harms nobody.
  if ((folder !== 'functions' && folder !== 'types') || program.body.statements.length === 0) return faults;
  const name = [moduleName, ...rest.replace(/\.pp$/, '').split('/')]
    .join('::')
    .replace(/::init_typeset$/, '');
  const fault = names().faultOfSoleDefinition(
    file.path,
    folder === 'types' ? 'type-alias' : 'function',
    name,
  );
  return fault ? [...faults, diagnosticOf(fault)] : faults;
}

export function faultsInErb({ path }: ListedFile, { tree }: Workspace): Diagnostic[] {
  const fault = erbFault(new SourceFile(path, tree.readText(path) ?? ''));
  return fault ? [diagnosticAt(fault.span, 'ruby-syntax', `Syntax error in Ruby: ${fault.message}`)] : [];
}

export function faultsInData(file: ListedFile, { tree, dialect }: Workspace): Diagnostic[] {
  const { path } = file;
  const faults: Diagnostic[] = [];
  const add = (severity: Severity, code: Code, message: string, span?: Span): void =>
    void faults.push({ severity, code, message, ...(span ? placeOf(span) : { file: path }), related: [] });
  try {
    if (file.kind === 'hiera-data') {
      const caller = { warn: add.bind(null, 'warning') };
      for (const { code, message, span } of faultsOfKeys(
        { tree, strict: dialect.strict },
        caller,
        path,
        file.format,
      ))
        add('error', code, message, span);
    } else if (file.kind === 'hiera-config') {
      const isHieraOne = dialect.hiera === 1 && hieraVersionOf(tree.readText(path) ?? '') <= 3;
      (isHieraOne ? readHieraOneConfig : readConfig)(tree, path);
    } else readDataFile(tree, path, 'unsafe-yaml');
  } catch (error) {
    if (!(error instanceof HieraError)) throw error;
    add('error', error.code, error.message, error.span);
  }
  return faults;
}
