/** Follows a value forwards through the code, to learn what shape it must have. */
import { typeWrittenAs } from '../../compiler';
import { findModuleFile } from '../../compiler/loading';
import type { Binary, Expression, Parameter, ResourceDeclaration } from '../../language/ast';
import { textOf, type SyntaxNode } from '../../language';
import { joinPath } from '../../source';
import { splitDottedKey, type Value } from '../../values';
import { HANDING_ON, kindOfArgument, kindOfAttribute } from './argument-kinds';
import { argumentsOf, nameOfCall, parametersOf, textIn, type CodeIndex } from './code-index';
import { Shape } from './shape';
import { noteTemplateUses } from './template-uses';

/** Uses further away than this many steps say little. */
const MAX_STEPS = 400;
export const LOOKUPS = ['lookup', 'hiera', 'hiera_array', 'hiera_hash', 'hiera_include'];

/** The plain values in a pattern of a `case`, or on one side of a comparison. */
export function literalsIn(node: SyntaxNode): Value[] {
  if (node.kind === 'array') return node.elements.flatMap(literalsIn);
  if (node.kind === 'parenthesized') return literalsIn(node.inner);
  const isPlain =
    node.kind === 'string' || node.kind === 'word' || node.kind === 'integer' || node.kind === 'boolean';
  return isPlain ? [node.value] : [];
}

/** One object for one question: it keeps count of its steps, and takes none twice. */
export class Uses {
  readonly shape = new Shape();
  private readonly seen = new Set<SyntaxNode | Parameter>();

  constructor(private readonly code: CodeIndex) {}

  /** Of a Hiera key: the class parameter that it is named for, and each lookup of it. */
  ofKey(key: string): this {
    const split = key.lastIndexOf('::');
    const owner = split > 0 ? this.definitionOf(key.slice(0, split)) : undefined;
    const parameter = parametersOf(owner).find(({ name }) => name.text === key.slice(split + 2));
    if (owner?.kind === 'class' && parameter) this.ofParameter(owner, parameter);
    for (const call of LOOKUPS.flatMap((name) => this.code.callsOf(name)))
      if (textIn(argumentsOf(call)[0]) === key) this.ofExpression(call);
    return this;
  }

  /** `name` is dotted. */
  ofFact(name: string): Shape {
    const [root = '', ...rest] = name.split('.');
    for (const node of this.code.everywhere(`facts.${root}`)) this.ofExpression(node);
    for (const node of this.code.everywhere(root))
      if (node.kind === 'variable' && !this.code.isLocal(node)) this.ofExpression(node);
    for (const file of this.code.templates()) this.ofTemplate(file, root);
    for (const call of this.code.callsOf('fact')) {
      const [first, ...parts] = textIn(argumentsOf(call)[0])?.split('.') ?? [];
      if (first === root)
        this.ofExpression(
          call,
          parts.reduce((shape, key) => shape.part(key), this.shape),
        );
    }
    return rest.reduce((shape, key) => shape.part(key), this.shape);
  }

  ofParameter(owner: SyntaxNode, parameter: Parameter, shape = this.shape): this {
    if (!this.isNew(parameter)) return this;
    if (parameter.type) this.noteType(parameter.type, shape);
    this.ofVariable(owner, parameter.name.text, shape);
    return this;
  }

  ofTemplate(file: string, name: string, shape = this.shape): this {
    noteTemplateUses(this.code.compilation.tree.readText(file) ?? '', name, shape);
    return this;
  }

  ofExpression(node: SyntaxNode, shape = this.shape): this {
    const parent = this.code.parentOf(node);
    if (!parent || !this.isNew(node)) return this;
    this.noteLookup(node, shape);
    const parameter = parametersOf(parent).find(({ defaultValue }) => defaultValue === node);
    if (parameter) this.ofParameter(parent, parameter, shape);
    else this.follow(node, parent, shape);
    return this;
  }

  private follow(node: SyntaxNode, parent: SyntaxNode, shape: Shape): unknown {
    switch (parent.kind) {
      case 'parenthesized':
        return this.ofExpression(parent, shape);
      case 'assignment': {
        const scope = this.code.scopeOf(parent);
        if (parent.value !== node || parent.target.kind !== 'variable' || !scope) return;
        return this.ofVariable(scope, parent.target.name, shape);
      }
      case 'access': {
        if (parent.target !== node) return this.ofKeyInto(parent.target, shape);
        const key = this.keyOf(parent.keys[0]);
        return key === undefined ? shape.kinds.push('hash') : this.ofExpression(parent, shape.part(key));
      }
      case 'binary':
        return this.ofOperand(node, parent, shape);
      case 'case':
        return (
          parent.subject === node &&
          this.noteOptions(
            parent.options.flatMap(({ patterns }) => patterns),
            shape,
          )
        );
      case 'selector':
        if (parent.subject === node)
          return this.noteOptions(
            parent.options.map(({ pattern }) => pattern),
            shape,
          );
        return parent.options.some(({ value }) => value === node) && this.ofExpression(parent, shape);
      case 'interpolation': {
        if (parent.parts[0] !== node) return shape.kinds.push('text');
        // Only the start of a text decides whether it is a path.
        const whole = new Shape();
        this.ofExpression(parent, whole);
        return shape.kinds.push(
          whole.kinds.includes('path') || whole.names.some((name) => /path$/i.test(name)) ? 'path' : 'text',
        );
      }
      case 'attribute-splat':
        return shape.kinds.push('hash');
      case 'splat':
        return shape.kinds.push('array');
      case 'attribute': {
        const declaration = this.code.parentOf(parent);
        return (
          declaration?.kind === 'resource' && this.ofAttribute(declaration, parent, parent.name.text, shape)
        );
      }
      case 'resource':
        return parent.type !== node && this.ofAttribute(parent, node, 'title', shape);
      case 'call':
      case 'method-call':
        return this.ofArgument(node, parent, shape);
      default:
        return undefined;
    }
  }

  private isNew(step: SyntaxNode | Parameter): boolean {
    return this.seen.size < MAX_STEPS && !this.seen.has(step) && !!this.seen.add(step);
  }

  private ofVariable(scope: SyntaxNode, name: string, shape: Shape): void {
    const { code } = this;
    shape.names.push(name);
    const isShared = scope.kind === 'program' || scope.kind === 'node';
    const elsewhere = isShared
      ? code.everywhere(name).filter((node) => node.kind === 'variable' && !code.isLocal(node))
      : scope.kind === 'class'
        ? code.everywhere(`${scope.name}::${name}`)
        : [];
    for (const node of [...code.within(scope, name), ...elsewhere]) this.ofExpression(node, shape);
    for (const written of code.callsOf('template', scope).flatMap(argumentsOf)) {
      const file = findModuleFile(code.compilation.environment, 'templates', textIn(written) ?? '');
      if (file !== undefined) this.ofTemplate(file, name, shape);
    }
    if (scope.kind === 'class')
      for (const file of code.templates()) this.ofTemplate(file, `${scope.name}::${name}`, shape);
  }

  /** A key that is a variable counts if the compile saw its value. */
  private keyOf(node: Expression | undefined): string | number | undefined {
    if (node?.kind === 'integer') return Number(node.value);
    const read =
      node?.kind === 'variable'
        ? this.code.compilation.history.reads.byVariable.get(node)?.at(-1)
        : undefined;
    return typeof read?.binding.value === 'string' ? read.binding.value : textIn(node);
  }

  /** The value is itself a key, so it had better be one that the hash has. */
  private ofKeyInto(target: Expression, shape: Shape): void {
    const read =
      target.kind === 'variable'
        ? this.code.compilation.history.reads.byVariable.get(target)?.at(-1)
        : undefined;
    const assignment = read?.binding.span;
    const written = assignment && 'operator' in assignment ? assignment.value : target;
    if (written.kind === 'hash') shape.options.push(...written.entries.flatMap(({ key }) => literalsIn(key)));
  }

  private ofOperand(node: SyntaxNode, binary: Binary, shape: Shape): unknown {
    const { operator, left, right } = binary;
    const other = left === node ? right : left;
    if (operator === '==' || operator === '!=') return shape.compared.push(...literalsIn(other));
    if (operator === 'in')
      return left === node ? shape.options.push(...literalsIn(right)) : shape.kinds.push('array');
    if (operator === '=~' || operator === '!~') return left === node && this.noteOptions([right], shape);
    if (operator === 'and' || operator === 'or') return undefined;
    if (other.kind === 'hash' || other.kind === 'array') return shape.kinds.push(other.kind);
    if (operator === '+' && other.kind !== 'integer') return this.ofExpression(binary, shape);
    return shape.kinds.push(other.kind === 'string' ? 'digits' : 'number');
  }

  private noteOptions(patterns: readonly SyntaxNode[], shape: Shape): void {
    shape.options.push(...patterns.flatMap(literalsIn));
    for (const pattern of patterns) if (pattern.kind === 'regex') shape.patterns.push(pattern.pattern);
  }

  private noteType(syntax: Expression, shape: Shape): void {
    const type = typeWrittenAs(this.code.compilation, syntax);
    if (type) shape.types.push(type);
    // The name is all that is left of an alias whose module is missing.
    shape.names.push(...(textOf(syntax).match(/(?<=::)\w+(?=\]*$)/) ?? []));
  }

  /** What a lookup itself says of its result. */
  private noteLookup(node: SyntaxNode, shape: Shape): void {
    const name = nameOfCall(node) ?? '';
    if (name === 'hiera_hash') shape.kinds.push('hash');
    if (name === 'hiera_array' || name === 'hiera_include') shape.kinds.push('array');
    const fallback = name === 'hiera' ? argumentsOf(node)[1] : undefined;
    if (fallback?.kind === 'hash' || fallback?.kind === 'array') shape.kinds.push(fallback.kind);
    if (name !== 'lookup' || node.kind !== 'call') return;
    const option = (key: string): Expression | undefined =>
      node.args
        .flatMap((each) => (each.kind === 'hash' ? each.entries : []))
        .find((entry) => textIn(entry.key) === key)?.value;
    const [, second, third] = node.args;
    const type =
      option('value_type') ??
      (second?.kind === 'type-name' || second?.kind === 'access' ? second : undefined);
    if (type) this.noteType(type, shape);
    const merge = textIn(option('merge') ?? third);
    if (merge === 'unique') shape.kinds.push('array');
    if (merge === 'hash' || merge === 'deep') shape.kinds.push('hash');
  }

  private ofArgument(node: SyntaxNode, call: SyntaxNode, shape: Shape): unknown {
    const name = nameOfCall(call) ?? '';
    const args = argumentsOf(call);
    const position = args.indexOf(node);
    const [first, second] = args;
    if (name === 'assert_type' && position === 1 && (first?.kind === 'access' || first?.kind === 'type-name'))
      this.noteType(first, shape);
    if (HANDING_ON.has(name)) return this.ofExpression(call, shape);
    if (name === 'validate_re' && position === 0 && second)
      return shape.patterns.push(...literalsIn(second).filter((pattern) => typeof pattern === 'string'));
    if ((name === 'dig' || name === 'get') && position === 0) {
      const keys = name === 'dig' ? args.slice(1).map(textIn) : (splitDottedKey(textIn(second) ?? '') ?? []);
      if (keys.length > 0 && keys.every((key) => typeof key === 'string'))
        return this.ofExpression(
          call,
          keys.reduce((inner, key) => inner.part(key), shape),
        );
    }
    const takesPairs = 'lambda' in call && call.lambda?.parameters.length === 2 && name !== 'reduce';
    const kind = position === 0 && takesPairs ? 'hash' : kindOfArgument(name, position);
    if (kind) return shape.kinds.push(kind);
    const definition = this.definitionOf(name, 'functions');
    const parameter = parametersOf(definition)[position];
    return definition && parameter && this.ofParameter(definition, parameter, shape);
  }

  private ofAttribute(
    declaration: ResourceDeclaration,
    at: SyntaxNode,
    attribute: string,
    shape: Shape,
  ): void {
    const type = textIn(declaration.type) ?? '';
    const body = declaration.bodies.find(({ start, end }) => start <= at.start && at.end <= end);
    const definition = this.definitionOf(type === 'class' ? (textIn(body?.title) ?? '') : type);
    const parameter = parametersOf(definition).find(({ name }) => name.text === attribute);
    if (definition && parameter) this.ofParameter(definition, parameter, shape);
    else {
      shape.names.push(attribute);
      shape.kinds.push(...[kindOfAttribute(type, attribute) ?? []].flat());
    }
  }

  /** Also one that the compile never got to. */
  private definitionOf(written: string, folder = 'manifests'): SyntaxNode | undefined {
    const { history, environment } = this.code.compilation;
    const name = written.replace(/^::/, '').toLowerCase();
    const loaded = folder === 'manifests' && history.definitions.find((each) => each.name === name)?.syntax;
    if (loaded) return loaded;
    const [moduleName = '', ...rest] = name.split('::');
    const module = environment.modules.find(moduleName);
    const program =
      module && this.code.programAt(joinPath(module.path, folder, `${rest.join('/') || 'init'}.pp`));
    return program?.definitions.find((each) => each.kind !== 'node' && each.name.toLowerCase() === name);
  }
}
