/** Holds the names that one file uses against what the codebase defines. */
import { closestName, didYouMean } from '../../../src-shared/closest-name';
import type { Code } from '../../../src-shared/codes';
import { type Diagnostic, isError, type Severity } from '../../../src-shared/diagnostic';
import { headlineOf, UNLOADABLE, type Names } from '../../compiler';
import { acceptsAttribute, METAPARAMETERS, type ResourceType } from '../../compiler/builtins';
import { findModuleFile, missingModuleBehind, parseFile, whyMissing } from '../../compiler/loading';
import type { Declarable, ProblemFacts } from '../../compiler/model';
import type { Program } from '../../language/ast';
import { placeOf, type Span } from '../../language';
import { isAbsolutePath } from '../../source';
import { normalName } from '../editor/mentions/mention';
import type { Workspace } from '../editor/workspace';
import type { ListedFile } from './files';
import type { StrayDefinitions } from './stray-definitions';
import { diagnosticAt } from './syntax';
import { forEachUse, type Name, type Use } from './uses';

/** What the checks of all files share. */
export interface Surroundings {
  readonly workspace: Workspace;
  readonly names: Names;
  readonly strays: StrayDefinitions;
  /** Takes each name that may come from a module that is not at hand. */
  readonly unchecked: Set<string>;
}

type UseOf<Kind> = Use & { kind: Kind };

export function faultsOfNames(file: ListedFile, program: Program, around: Surroundings): Diagnostic[] {
  const check = new NameCheck(file, program, around);
  // A template or a function sees the variables of its caller, or none.
  const knowsItsModule = program.definitions.some(({ kind }) => kind === 'class' || kind === 'define');
  forEachUse(program, knowsItsModule ? file.module?.name : undefined, (use) => check.examine(use));
  return check.faults;
}

const moduleOf = (name: string): string => normalName(name).split(/::|\//)[0] ?? '';

class NameCheck {
  readonly faults: Diagnostic[] = [];

  constructor(
    private readonly file: ListedFile,
    private readonly program: Program,
    private readonly around: Surroundings,
  ) {}

  examine(use: Use): void {
    const { names, workspace } = this.around;
    const { text: name, span } = use.name;
    switch (use.kind) {
      case 'class':
        return this.examineClass(use);
      case 'resource-type':
      case 'attributes':
        return this.examineType(use);
      case 'data-type':
        if (workspace.dialect.values === 'untyped' || names.hasType(name, span)) return;
        return this.unknown(use, (suggestion) => ({
          code: 'unknown-type',
          name,
          suggestion,
          mayBeDataType: true,
        }));
      case 'function':
        if (names.hasFunction(name) || (use.form !== 'plain' && names.isMemberOfValues(name))) return;
        return this.unknown(use, (suggestion) => ({ code: 'unknown-function', name, suggestion }));
      case 'file':
        return void this.findFile(use, use.folder, [name, ...use.others.map(({ text }) => text)]);
      case 'epp':
        return this.examineEpp(use);
    }
  }

  private examineClass(use: UseOf<'class'>): void {
    const { names } = this.around;
    const found = names.findClass(use.name.text, use.user);
    if (found) return found === UNLOADABLE ? undefined : this.examineAttributes(use, found);
    const name = use.name.text.replace(/^::/, '');
    const isDefine = typeof names.findDefine(use.name.text, use.user) === 'object';
    const facts = { code: 'unknown-class', name, isDefine, parentOf: use.parentOf } as const;
    this.unknown(use, (suggestion) => ({ ...facts, suggestion }), isDefine);
  }

  private examineType(use: UseOf<'resource-type' | 'attributes'>): void {
    const { names } = this.around;
    const { text: name, span } = use.name;
    const found = names.findNativeType(name.replace(/^::/, ''), span) ?? names.findDefine(name, use.user);
    if (found) return found === UNLOADABLE ? undefined : this.examineAttributes(use, found);
    if (use.kind === 'attributes') return;
    const isClass = typeof names.findClass(name, use.user) === 'object';
    this.unknown(use, (suggestion) => ({ code: 'unknown-type', name, suggestion, isClass }), isClass);
  }

  private examineAttributes(
    use: Use & { attributes: readonly Name[] },
    owner: Declarable | ResourceType,
  ): void {
    const isNative = 'attributes' in owner;
    const own = (): string[] =>
      isNative ? [...owner.attributes.keys()] : owner.parameters.map(({ name }) => name.text);
    for (const { text, span } of use.attributes) {
      if (
        isNative
          ? acceptsAttribute(owner, text)
          : text === 'name' || METAPARAMETERS.has(text) || own().includes(text)
      )
        continue;
      if (use.guards().coversAll) return;
      const advice = didYouMean(closestName(text, [...own(), ...METAPARAMETERS.keys()]));
      const subject = `The ${isNative ? 'type' : owner.kind} '${owner.name}'`;
      const definition = isNative ? undefined : owner.syntax;
      this.report(span, 'unknown-parameter', `${subject} has no parameter named '${text}'.${advice}`, {
        related: definition ? [{ ...placeOf(definition), message: 'It is defined here' }] : [],
      });
    }
  }

  private examineEpp(use: UseOf<'epp'>): void {
    const { tree, dialect } = this.around.workspace;
    const { name, given } = use;
    const path = this.findFile(use, 'templates', [
      name.text.endsWith('.epp') ? name.text : `${name.text}.epp`,
    ]);
    const parsed = path === undefined ? undefined : parseFile(tree, path, 'epp', dialect.grammar);
    const parameters = parsed?.diagnostics.some(isError) ? undefined : parsed?.program.parameters;
    if (!parameters || (given && given.kind !== 'hash')) return;
    const declared = parameters.map((parameter) => parameter.name.text);
    const keys = new Set<string | undefined>();
    for (const { key, value } of given?.entries ?? []) {
      const text = key.kind === 'string' || key.kind === 'word' ? key.value : undefined;
      keys.add(text);
      if (text === undefined || declared.includes(text) || value.kind === 'undef') continue;
      const message = headlineOf({
        code: 'unknown-parameter',
        name: text,
        suggestion: closestName(text, declared),
      });
      // Puppet passes over an argument that turns out to be undef.
      this.report(
        key,
        'unknown-parameter',
        message,
        value.kind === 'variable' ? { severity: 'warning' } : {},
      );
    }
    for (const parameter of keys.has(undefined) ? [] : parameters) {
      if (parameter.defaultValue || keys.has(parameter.name.text)) continue;
      this.report(
        name.span,
        'missing-parameter',
        `${path}: expects a value for parameter '${parameter.name.text}'.`,
        {
          related: [{ ...placeOf(parameter), message: 'The parameter is declared here' }],
        },
      );
    }
  }

  /** The first of `candidates` that exists. That there is none is reported, unless the server may have one. */
  private findFile(
    use: Use,
    folder: 'files' | 'templates',
    candidates: readonly string[],
  ): string | undefined {
    const { workspace } = this.around;
    if (candidates.some(isAbsolutePath)) return undefined;
    const [path] = candidates.flatMap((name) => findModuleFile(workspace, folder, name) ?? []);
    if (path !== undefined) return path;
    const severities = candidates.map((name) => this.severityOfAbsence(use, name, moduleOf(name), 'module'));
    if (!severities.includes(undefined))
      this.report(use.name.span, 'unknown-file', whyMissing(workspace, folder, candidates), {
        severity: severities[0],
      });
    return undefined;
  }

  /** `isOtherKind`: the name is defined, but not as what it is used for. */
  private unknown(
    use: Use,
    factsWith: (suggestion: string | undefined) => ProblemFacts,
    isOtherKind = false,
  ): void {
    const { names, strays } = this.around;
    const { text, span } = use.name;
    if (!isOtherKind && strays.mayDefine(normalName(text), this.program)) return;
    const severity = this.severityOfAbsence(use, text, text, use.kind === 'class' ? 'module' : 'any-module');
    if (!severity) return;
    const kind =
      use.kind === 'class' || use.kind === 'function' || use.kind === 'data-type'
        ? use.kind
        : 'resource-type';
    const name = text.replace(/^::/, '');
    const facts = factsWith(closestName(name, names.alternativesTo(name, kind)));
    // `$value.name` may also read an attribute of an Object type of the site's.
    const mayBeAttribute = use.kind === 'function' && use.form === 'bare-method';
    this.report(span, facts.code, headlineOf(facts), { severity: mayBeAttribute ? 'warning' : severity });
  }

  /** Undefined if the absence is no fault of the code. */
  private severityOfAbsence(
    use: Use,
    written: string,
    name: string,
    livesIn: 'module' | 'any-module',
  ): Severity | undefined {
    const { workspace, unchecked } = this.around;
    const isForeign = !workspace.modules.find(moduleOf(name));
    const guards = use.guards();
    const wasAskedFor = (asked: string): boolean =>
      asked === normalName(written) || (isForeign && moduleOf(asked) === moduleOf(name));
    if (guards.coversAll || guards.names.some(wasAskedFor)) return undefined;
    if (missingModuleBehind(workspace, name, livesIn)) return void unchecked.add(written.replace(/^::/, ''));
    if (!isForeign) return 'error';
    // A module that is written for any site may work with others that this one has no use for.
    if (!this.file.isOwn) return undefined;
    const isAlone = workspace.settings.rootModule && (livesIn === 'module' || name.includes('::'));
    return isAlone ? 'warning' : 'error';
  }

  private report(span: Span, code: Code, message: string, more: Partial<Diagnostic>): void {
    const severity = this.file.isOwn ? (more.severity ?? 'error') : 'warning';
    this.faults.push({ ...diagnosticAt(span, code, message), ...more, severity });
  }
}
