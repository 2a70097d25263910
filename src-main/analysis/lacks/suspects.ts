/** Follows an error backwards, through the origins of a compile, to what came from outside the code. */
import { hieraStubKey } from '../../../src-shared/settings';
import type { Binding, Branch, Compilation, Origin, Problem, Resource } from '../../compiler/model';
import type { Parameter, Variable } from '../../language/ast';
import { lineOf, placeOf, walk, type SyntaxNode } from '../../language';
import { isArray, isHash, type Value } from '../../values';
import { nodeVariable } from '../node-variable';
import { codeOnLines } from './code-at';
import { argumentsOf, nameOfCall, parametersOf, textIn, type CodeIndex } from './code-index';
import { pathOf } from './facts-in-code';
import { unsetInEntry } from './facts-in-hiera';
import type { Shape } from './shape';
import { LOOKUPS, Uses } from './uses';

export interface Suspect {
  /**
   * `answer`: a placeholder or a made-up stub. `key`: a Hiera key that is absent, and whose default is empty.
   * `function`: one in Ruby that gave undef, as one may that searches a machine's facts.
   */
  readonly kind: 'fact' | 'extension' | 'answer' | 'key' | 'function';
  /** A fact's is dotted. An answer's is what its stub is filed under. */
  readonly name: string;
}

/** A value that got to the error, and what the code there wanted of it. */
export interface Demand {
  readonly value: Value;
  readonly shape: Shape;
}

/** Each list starts with the nearest to the error. */
export interface Blame {
  readonly suspects: readonly Suspect[];
  readonly branches: readonly Branch[];
  readonly demands: readonly Demand[];
}

const MAX_ORIGINS = 300;

const isBlank = (value: Value): boolean =>
  value === null ||
  value === '' ||
  value === 'UNSET' ||
  value === false ||
  (isArray(value) && value.length === 0) ||
  (isHash(value) && value.size === 0);

const functionIn = (file: string): string =>
  file.replace(/^.*\/functions\/|\.rb$/g, '').replaceAll('/', '::');

/** What decides a conditional. */
export function testsOf({ node }: Branch): SyntaxNode[] {
  if (node.kind === 'if') return [node.condition];
  return [
    node.subject,
    ...node.options.flatMap((option) => ('body' in option ? option.patterns : option.pattern)),
  ];
}

class Search implements Blame {
  readonly suspects: Suspect[] = [];
  readonly branches: Branch[] = [];
  readonly demands: Demand[] = [];
  /** Walked in order while it grows, so the nearest come first. */
  private readonly origins = new Set<Origin>();
  private readonly compilation: Compilation;

  constructor(
    private readonly code: CodeIndex,
    private readonly container: Problem['container'],
    private readonly reach?: 'no-branches',
  ) {
    this.compilation = code.compilation;
  }

  suspect(suspect: Suspect | undefined): void {
    if (suspect && !this.suspects.some(({ kind, name }) => kind === suspect.kind && name === suspect.name))
      this.suspects.push({ kind: suspect.kind, name: suspect.name });
  }

  add(origins: readonly Origin[]): void {
    for (const origin of origins) if (this.origins.size < MAX_ORIGINS) this.origins.add(origin);
  }

  /** The last run of each conditional around a piece of code. */
  addConditionsAround(node: SyntaxNode): void {
    const { branches } = this.compilation.history;
    for (const ancestor of this.code.ancestorsOf(node)) {
      if (ancestor.kind !== 'if' && ancestor.kind !== 'case' && ancestor.kind !== 'selector') continue;
      const runs = branches.filter((branch) => branch.node === ancestor);
      this.add([runs.findLast(({ container }) => container === this.container) ?? runs.slice(-1)].flat());
    }
  }

  bindingOf(variable: Variable): Binding | undefined {
    const reads = this.compilation.history.reads.byVariable.get(variable);
    return (reads?.findLast(({ container }) => container === this.container) ?? reads?.at(-1))?.binding;
  }

  /** Origins do not say which part of `$facts` was read, nor what was read and was not there. The syntax does. */
  read(root: SyntaxNode): void {
    walk(root, (node) => {
      const key = textIn(argumentsOf(node)[0]);
      const path =
        nameOfCall(node) === 'fact'
          ? `facts.${key ?? ''}`
          : node.kind === 'access' && pathOf(node)?.join('.');
      if (path) this.suspect(nodeVariable(path));
      else if (node.kind === 'variable') this.readVariable(node);
      else if (key !== undefined && LOOKUPS.includes(nameOfCall(node) ?? '')) this.answer(hieraStubKey(key));
      return !path && node.kind !== 'block';
    });
  }

  answer(key: string): void {
    const isOpen = this.compilation.unknowns.some(
      (each) => each.key === key && !each.stubbed && each.kind !== 'module',
    );
    if (isOpen) this.suspect({ kind: 'answer', name: key });
  }

  finish(): Blame {
    for (const origin of this.origins) this.follow(origin);
    return this;
  }

  /** What the calls of a function give for one of its parameters. */
  private readArgumentsFor(variable: Variable): void {
    const owner = this.code.scopeOf(variable);
    const position = parametersOf(owner).findIndex(({ name }) => name.text === variable.name);
    if (owner?.kind !== 'function' || position < 0) return;
    for (const call of this.code.callsOf(owner.name)) {
      const argument = argumentsOf(call)[position];
      if (argument && this.code.scopeOf(call)?.kind !== 'function') this.read(argument);
    }
  }

  private readVariable(variable: Variable): void {
    const { code } = this;
    const binding = this.bindingOf(variable);
    this.readArgumentsFor(variable);
    if (binding || code.isAssigned(variable)) return this.add(binding ? [binding] : []);
    const name = variable.name.replace(/^::/, '');
    const scope = code.scopeOf(variable);
    // It may be set under a condition that did not hold.
    const mentions =
      scope && code.isLocal(variable) ? code.within(scope, name) : code.everywhere(name.replace(/.*::/, ''));
    const owner = name.includes('::') ? name.replace(/::\w+$/, '') : undefined;
    for (const mention of mentions.filter((each) => code.isAssigned(each))) {
      const home = code.scopeOf(mention);
      const isParams = home?.kind === 'class' && (home.name === owner || home.name.endsWith('::params'));
      if (home === scope || home?.kind === 'program' || isParams) this.addConditionsAround(mention);
    }
    const wasUnset = this.compilation.problems.some(
      (problem) =>
        problem.code === 'unknown-variable' &&
        problem.readBy === 'code' &&
        problem.span.start === variable.start &&
        problem.span.source.path === variable.source.path,
    );
    if ((wasUnset || variable.name.startsWith('::')) && !code.isLocal(variable))
      this.suspect(nodeVariable(name));
  }

  private follow(origin: Origin): void {
    switch (origin.origin) {
      case 'unknown':
        return this.answer(origin.key);
      case 'data':
        if (origin.file === undefined || origin.line === undefined) return;
        for (const { kind, name } of unsetInEntry(this.compilation, origin.file, origin.line))
          this.suspect(kind === 'fact' || kind === 'extension' ? { kind, name } : undefined);
        return;
      case 'variable':
        if (!origin.span)
          this.suspect(
            origin.inputs.length === 0 && !/^\d/.test(origin.name) ? nodeVariable(origin.name) : undefined,
          );
        else if ('operator' in origin.span) this.read(origin.span.value);
        return this.add([...origin.inputs, ...(origin.guard ? [origin.guard] : [])]);
      case 'branch':
        if (this.reach === 'no-branches') return;
        this.branches.push(origin);
        for (const test of testsOf(origin)) this.read(test);
        return this.add(origin.inputs);
      case 'assignment': {
        const written =
          origin.cause === 'parameter-default'
            ? (origin.span as Parameter).defaultValue
            : origin.syntax?.value;
        if (written) this.read(written);
        if (origin.cause === 'parameter-default' && origin.source.kind === 'class' && isBlank(origin.value))
          this.suspect({ kind: 'key', name: `${origin.source.name}::${origin.name}` });
        return this.add(origin.inputs);
      }
      case 'operation': {
        const [key] = origin.args;
        const isLookup =
          origin.kind === 'copies' &&
          typeof key === 'string' &&
          this.compilation.hiera.askedKeys.has(key.replace(/\..*/, ''));
        if (isLookup && origin.read.length === 0 && isBlank(origin.result))
          this.suspect({ kind: 'key', name: key });
        for (const each of origin.result === null && origin.failure === undefined ? origin.read : [])
          if (each.origin === 'file' && each.role === 'function' && !each.file.includes('/stdlib/'))
            this.suspect({ kind: 'function', name: functionIn(each.file) });
        return this.add([...origin.given, ...origin.read]);
      }
      case 'file':
        return;
    }
  }
}

/** A value that a class or define refused. */
function blameParameter(search: Search, code: CodeIndex, error: Problem): boolean {
  if (error.code !== 'type-mismatch' || !('resource' in error) || typeof error.resource !== 'string')
    return false;
  const resource = code.compilation.findReference(error.resource);
  const assignment = resource?.parameters.get(error.parameter ?? '');
  const parameter = resource?.definition?.parameters.find(({ name }) => name.text === error.parameter);
  const owner = resource?.definition?.syntax;
  if (!assignment || !parameter || !owner) return false;
  search.demands.push({ value: assignment.value, shape: new Uses(code).ofParameter(owner, parameter).shape });
  search.add([assignment]);
  // A default that its own type refuses is never meant to be used.
  if (assignment.cause === 'parameter-default' && resource.definition?.kind === 'class')
    search.suspect({ kind: 'key', name: `${resource.definition.name}::${assignment.name}` });
  return true;
}

/** A function or template that failed. Of all that a template read, only what is on the failing line counts. */
function blameCall(
  search: Search,
  code: CodeIndex,
  { message, place: { file = '', line = 1 } }: Problem,
): void {
  const { history, tree } = code.compilation;
  const call = history.operations.find(({ failure }) => failure !== undefined && message.includes(failure));
  const isInErb =
    call?.read.some((origin) => origin.origin === 'file' && origin.file === file) && !file.endsWith('.epp');
  const text = tree.readText(file)?.split('\n')[line - 1] ?? '';
  if (!isInErb && !text.includes('inline_template'))
    return search.add([...(call?.given ?? []), ...(call?.read ?? [])]);
  const words: string[] = text.match(/\w+/g) ?? [];
  const bindings = (call?.read ?? []).filter((origin) => origin.origin === 'variable');
  const named = bindings.filter(({ name }) => words.includes(name));
  for (const { name, value } of named)
    search.demands.push({ value, shape: new Uses(code).ofTemplate(file, name).shape });
  // Puppet 3 lets a template read a variable by its bare name, and fails if that is unset.
  const [, bare, advice] = /^Could not find value for '(\w+)'\.( Did you mean)?/.exec(message) ?? [];
  if (bare !== undefined) return search.suspect(advice ? undefined : nodeVariable(bare));
  if (message.includes('neither a local variable nor a method')) return;
  search.add(named.length > 0 ? named : bindings);
  // What is unset leaves no origin. These are only suspects, so a look at the line will do.
  for (const [, name = ''] of text.matchAll(/(?:@facts\[['"]|@|['"]::)(\w+)/g))
    if (!bindings.some((binding) => binding.name === name)) search.suspect(nodeVariable(name));
}

/** A selector that nothing matches fails before the compile records its branch. */
function unmatchedSelectors(sites: readonly SyntaxNode[], { code, place, container }: Problem): Branch[] {
  if (code !== 'no-matching-option' || !container) return [];
  return sites.flatMap((node): Branch[] =>
    node.kind === 'selector' && placeOf(node.subject).column === place.column
      ? [{ origin: 'branch', node, value: null, taken: undefined, inputs: [], guard: undefined, container }]
      : [],
  );
}

export function blameFor(code: CodeIndex, error: Problem): Blame {
  const { compilation } = code;
  const search = new Search(code, error.container);
  if (blameParameter(search, code, error)) return search.finish();
  const sites = codeOnLines(compilation, error.place).map(({ node }) => node);
  const statements = sites.filter((node) => {
    const parent = code.parentOf(node);
    const holdsCode = (each: SyntaxNode): boolean =>
      each.kind === 'block' || 'parameters' in each || each.kind === 'node';
    return !holdsCode(node) && (!parent || holdsCode(parent) || lineOf(parent) < (error.place.line ?? 0));
  });
  for (const node of sites) {
    const binding = node.kind === 'variable' ? search.bindingOf(node) : undefined;
    if (binding)
      search.demands.push({ value: binding.value, shape: new Uses(code).ofExpression(node).shape });
  }
  search.add(unmatchedSelectors(sites, error));
  const [first] = statements;
  // The message of a `fail` may name anything. What led to it is the condition.
  if (error.code === 'fail' && first)
    search.addConditionsAround(sites.find((node) => nameOfCall(node) === 'fail') ?? first);
  else {
    for (const statement of statements) search.read(statement);
    for (const { key, place } of compilation.unknowns)
      if (place.file === error.place.file && place.line === error.place.line) search.answer(key);
    blameCall(search, code, error);
  }
  return search.finish();
}

/** For a catalog that is empty, and has no error to start from. */
export function blameOfBranches(code: CodeIndex, branches: readonly Branch[]): Blame {
  const search = new Search(code, undefined);
  search.add(branches);
  return search.finish();
}

export function blameOfExpression(code: CodeIndex, node: SyntaxNode): Blame {
  const search = new Search(code, undefined);
  search.read(node);
  return search.finish();
}

/** What went into an attribute, or else the title, apart from the conditionals that merely led there. */
export function blameOfValue(
  code: CodeIndex,
  { parameters, declaration }: Resource,
  attribute: string,
): Blame {
  const search = new Search(code, declaration.container, 'no-branches');
  const assignment = parameters.get(attribute);
  if (!assignment && declaration.syntax) search.read(declaration.syntax.body.title);
  search.add(assignment ? [assignment] : declaration.inputs);
  return search.finish();
}
