/** The names in a manifest or an EPP template, whether or not the code around them ever runs. */
import { append } from '../../../src-shared/collections';
import type { Call, Expression, MethodCall, Program } from '../../language/ast';
import { lineOf } from '../../language/span';
import { childrenOf, walk, type SyntaxNode } from '../../language/walk';
import { GAP, hasGap, isQualified, namesInText, namesOfKind } from './reference';
import type { Name, NameKind, Reference } from './reference';

export interface PuppetContext {
  readonly moduleName: string | undefined;
  readonly isCoreType: (name: string) => boolean;
  /** The references of a template that is written as a string. */
  readonly inTemplate: (text: string) => Reference[];
}

const words = (text: string): string[] => text.split(' ');

const LOOKUPS = words('lookup hiera hiera_array hiera_hash hiera_include');
/** Functions whose first argument is a name. */
const NAME_FIRST = new Map<string, NameKind>([
  ...LOOKUPS.map((name) => [name, 'key'] as const),
  ...words('epp loadyaml loadjson').map((name) => [name, 'path'] as const),
  ...words('create_resources ensure_resource ensure_resources').map((name) => [name, 'class'] as const),
  ...words('call Deferred').map((name) => [name, 'function'] as const),
  ['get_module_path', 'module'],
]);
/** Those whose every argument is one. */
const NAMES_ONLY = new Map<string, NameKind>([
  ...words('include require contain').map((name) => [name, 'class'] as const),
  ...words('template file binary_file find_file find_template').map((name) => [name, 'path'] as const),
]);
/** These only hand on strings that their arguments hold. */
const HANDING_ON = words(
  'pick pick_default flatten unique sort reverse keys values concat union merge deep_merge delete delete_undef_values difference filter each dig get any2array assert_type Array',
);

const calleeOf = (call: Call | MethodCall): string => {
  if (call.kind === 'method-call') return call.name.text;
  const { callee } = call;
  return callee.kind === 'word' ? callee.value : callee.kind === 'type-name' ? callee.name : '';
};

const argumentsOf = (call: Call | MethodCall): readonly Expression[] =>
  call.kind === 'call' ? call.args : [call.receiver, ...call.args];

export function referencesInPuppet(program: Program, context: PuppetContext): Reference[] {
  const strings = new Strings(program, context.moduleName);
  const references: Reference[] = [];
  walk(program, (node, ancestors) => {
    for (const name of namesAt(node, ancestors, strings, context))
      references.push({ ...name, line: lineOf(node) });
  });
  return references;
}

function namesAt(
  node: SyntaxNode,
  ancestors: readonly SyntaxNode[],
  strings: Strings,
  context: PuppetContext,
): Name[] {
  const named = (kind: NameKind, expressions: readonly Expression[]): Name[] =>
    expressions.flatMap((each) => strings.of(each)).flatMap((text) => namesOfKind(kind, text));
  const resourceType = (name: string): Name[] => [
    ...namesOfKind('class', name),
    ...namesOfKind('type', name),
  ];
  switch (node.kind) {
    case 'string':
    case 'word':
    case 'interpolation': {
      if (ancestors.at(-1)?.kind === 'interpolation') return [];
      const text = strings.spelling(node);
      if (text.includes('<%')) return context.inTemplate(text.replaceAll(GAP, 'x'));
      return !isQualified(text) && isPlainValue(node, ancestors, context) ? [] : namesInText(text);
    }
    case 'type-name':
      return resourceType(node.name);
    case 'variable': {
      const end = node.name.lastIndexOf('::');
      return end > 0 ? namesOfKind('class', node.name.slice(0, end)) : [];
    }
    case 'class':
      return [
        ...(node.parent ? namesOfKind('class', node.parent.text) : []),
        ...node.parameters.flatMap(({ name }) =>
          namesOfKind('key', `${node.name.toLowerCase()}::${name.text}`),
        ),
      ];
    case 'resource': {
      const { type, bodies } = node;
      if (type.kind === 'word' && type.value === 'class')
        return named(
          'class',
          bodies.map(({ title }) => title),
        );
      const given = type.kind === 'access' ? type.keys : [type];
      return given.flatMap((each) => strings.of(each)).flatMap(resourceType);
    }
    case 'attribute':
      // The start of an address is written out somewhere, and names the folder that it leads to.
      return node.name.text === 'source'
        ? strings
            .of(node.value)
            .flatMap((text) =>
              text.startsWith(GAP) && /\w/.test(text) && !/\0[^/]*$/.test(text)
                ? namesOfKind('path', text)
                : [],
            )
        : [];
    case 'call':
    case 'method-call': {
      const [callee, args] = [calleeOf(node), argumentsOf(node)];
      const [first, every] = [NAME_FIRST.get(callee), NAMES_ONLY.get(callee)];
      return [
        ...namesOfKind('function', callee),
        ...(first ? named(first, args.slice(0, 1)) : []),
        ...(every ? named(every, args) : []),
      ];
    }
    case 'import':
      return node.patterns.map(({ value }) => ({ kind: 'module', text: value.split('/')[0] ?? '' }));
    default:
      return [];
  }
}

/** Where a word goes no further: `package { 'ntp': }` says nothing of the class `ntp`. */
function isPlainValue(node: SyntaxNode, ancestors: readonly SyntaxNode[], context: PuppetContext): boolean {
  const at = ancestors.findLastIndex(({ kind }) => kind !== 'array');
  const [parent, child] = [ancestors[at], ancestors[at + 1] ?? node];
  const isCore = (type: SyntaxNode): boolean =>
    (type.kind === 'word' && type.value !== 'class' && context.isCoreType(type.value)) ||
    (type.kind === 'type-name' && type.name !== 'Class' && context.isCoreType(type.name.toLowerCase()));
  switch (parent?.kind) {
    case 'resource':
      return child === parent.type || isCore(parent.type);
    case 'attribute': {
      const owner = ancestors[at - 1];
      return parent.name.text !== 'provider' && owner?.kind === 'resource' && isCore(owner.type);
    }
    case 'access':
      return parent.target.kind !== 'type-name' || isCore(parent.target);
    case 'call':
      return (
        child === parent.callee || (NAME_FIRST.get(calleeOf(parent)) === 'key' && child === parent.args[0])
      );
    case 'binary':
      return ['==', '!=', '=~', '!~', 'in'].includes(parent.operator);
    case 'selector':
      return parent.options.some(({ pattern }) => pattern === child);
    case 'case':
    case 'node':
      return true;
    default:
      return false;
  }
}

/** What the expressions of one file can come to. A variable stands for all that the file ever binds to its name. */
class Strings {
  private readonly bound = new Map<string, Expression[]>();
  private readonly parameters = new Set<string>(['name', 'title']);

  constructor(
    program: Program,
    private readonly moduleName: string | undefined,
  ) {
    walk(program, (node) => {
      if (node.kind === 'assignment') {
        const targets = node.target.kind === 'array' ? node.target.elements : [node.target];
        for (const target of targets)
          if (target.kind === 'variable') append(this.bound, target.name, node.value);
      } else if (node.kind === 'call' || node.kind === 'method-call') {
        for (const { name } of node.lambda?.parameters ?? [])
          for (const argument of argumentsOf(node)) append(this.bound, name.text, argument);
      }
      if ('parameters' in node)
        for (const { name, defaultValue } of node.parameters ?? []) {
          this.parameters.add(name.text);
          if (defaultValue) append(this.bound, name.text, defaultValue);
        }
    });
  }

  /** A string as it is written, with a gap for each part that may vary. */
  spelling(node: Expression, depth = 0): string {
    if (node.kind === 'string' || node.kind === 'word') return node.value;
    if (node.kind === 'interpolation') return node.parts.map((part) => this.spelling(part, depth)).join('');
    if (node.kind !== 'variable') return GAP;
    if (node.name === 'module_name') return this.moduleName ?? GAP;
    const [only, other] = this.bound.get(node.name) ?? [];
    const isConstant = only && !other && !this.parameters.has(node.name) && depth < 2;
    return isConstant ? this.spelling(only, depth + 1) : GAP;
  }

  /**
   * Leaves out what comes whole from a parameter, from another class or from Hiera: that is written
   * elsewhere, and counts there. What comes from a node, or out of a function, can be anything.
   */
  of(expression: Expression): string[] {
    const texts: string[] = [];
    const seen = new Set<SyntaxNode>([expression]);
    for (const node of seen) {
      const found = this.step(node);
      if (typeof found === 'string') texts.push(found);
      else for (const source of found) seen.add(source);
    }
    return texts;
  }

  /** The text of a node, or the nodes that its value is taken from. */
  private step(node: SyntaxNode): string | readonly SyntaxNode[] {
    switch (node.kind) {
      case 'string':
      case 'word':
        return node.value;
      case 'interpolation': {
        const text = this.spelling(node);
        return hasGap(text) && node.parts.length === 1 ? node.parts : text;
      }
      case 'variable': {
        if (node.name === 'module_name') return this.moduleName ?? GAP;
        const isWrittenElsewhere = this.parameters.has(node.name) || node.name.lastIndexOf('::') > 0;
        return this.bound.get(node.name) ?? (isWrittenElsewhere ? [] : GAP);
      }
      case 'access':
        return [node.target];
      case 'selector':
        return node.options.map(({ value }) => value);
      case 'case':
        return node.options.map(({ body }) => body);
      case 'if':
        return node.otherwise ? [node.body, node.otherwise] : [node.body];
      case 'block':
        return node.statements.slice(-1);
      case 'call':
      case 'method-call': {
        const callee = calleeOf(node);
        if (LOOKUPS.includes(callee) || callee === 'fail') return [];
        if (callee === 'map' && node.lambda) return [node.lambda.body];
        return HANDING_ON.includes(callee) ? argumentsOf(node) : GAP;
      }
      default:
        return childrenOf(node);
    }
  }
}
