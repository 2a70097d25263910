/** What the expressions of a manifest or an EPP template can come to, and what it hands to other files. */
import { append } from '../../../src-shared/collections';
import type { Call, Expression, MethodCall, Program } from '../../language/ast';
import { childrenOf, walk, type SyntaxNode } from '../../language';
import { GAP, hasGap } from './reference';
import { slotOf, type Slot, type Source, type Supplies } from './supplies';

export const words = (text: string): string[] => text.split(' ');

export const LOOKUPS = words('lookup hiera hiera_array hiera_hash hiera_include');
/** These only hand on strings that their arguments hold. */
const HANDING_ON = words(
  'pick pick_default flatten unique sort reverse keys values concat union merge deep_merge delete delete_undef_values difference filter each dig get any2array assert_type Array',
);

export const calleeOf = (call: Call | MethodCall): string => {
  if (call.kind === 'method-call') return call.name.text;
  const { callee } = call;
  return callee.kind === 'word' ? callee.value : callee.kind === 'type-name' ? callee.name : '';
};

export const argumentsOf = (call: Call | MethodCall): readonly Expression[] =>
  call.kind === 'call' ? call.args : [call.receiver, ...call.args];

/** These declare the type that their first argument names. */
export const DECLARING = words('create_resources ensure_resource ensure_resources');
/** Owns the parameters of every template. */
const EPP = 'epp';

const isNamedDefinition = (node: SyntaxNode) =>
  node.kind === 'class' || node.kind === 'define' || node.kind === 'function';

/** A variable stands for all that the file ever binds to its name. */
export class Strings {
  private readonly bound = new Map<string, Expression[]>();
  /** By a parameter's name: where callers put its value. */
  private readonly parameters = new Map<string, Slot[]>([
    ['name', []],
    ['title', []],
  ]);

  constructor(
    private readonly program: Program,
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
      const owner = isNamedDefinition(node) ? node.name : node === program ? EPP : undefined;
      const takes = (name: string, slot = name): void => {
        const slots = owner === undefined ? [] : [slotOf(owner, slot), slotOf(owner, '*')];
        this.parameters.set(name, [...(this.parameters.get(name) ?? []), ...slots]);
      };
      if (node.kind === 'define') for (const name of ['name', 'title']) takes(name, 'name');
      if ('parameters' in node)
        for (const { name, defaultValue } of node.parameters ?? []) {
          takes(name.text);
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

  /** What comes from a node, or out of a function, can be anything. */
  of(expression: Expression): Source[] {
    const sources: Source[] = [];
    const seen = new Set<SyntaxNode>([expression]);
    for (const node of seen)
      for (const found of [this.step(node)].flat()) {
        if (typeof found === 'string' || 'slot' in found) sources.push(found);
        else seen.add(found);
      }
    return sources;
  }

  /** Notes what the file passes to classes, defines, functions and templates, and keeps in its classes' variables. */
  supply(supplies: Supplies): void {
    const give = (owners: readonly Source[], name: string, values: readonly Expression[]): void => {
      const sources = values.flatMap((value) => this.of(value));
      for (const owner of owners) if (typeof owner === 'string') supplies.add(slotOf(owner, name), sources);
    };
    walk(this.program, (node) => {
      if (node.kind === 'class') {
        for (const [name, values] of this.bound) give([node.name], name, values);
        for (const { name } of node.parameters)
          supplies.add(slotOf(node.name, name.text), [slotOf(node.name, '*')]);
      } else if (node.kind === 'resource') {
        const types = this.of(node.type);
        for (const { title, attributes } of node.bodies) {
          const owners = types.includes('class') ? this.of(title) : types;
          give(types, 'name', [title]);
          for (const operation of attributes)
            give(owners, operation.kind === 'attribute' ? operation.name.text : '*', [operation.value]);
        }
      } else if (node.kind === 'call' || node.kind === 'method-call') {
        const [callee, args] = [calleeOf(node), argumentsOf(node)];
        const [first, ...rest] = args;
        if (first && DECLARING.includes(callee)) give(this.of(first), '*', rest);
        else if (callee === 'epp' || callee === 'inline_epp') give([EPP], '*', rest);
        else give([callee], '*', args);
      }
    });
  }

  /** The text of a node, or the nodes and slots that its value is taken from. */
  private step(node: SyntaxNode): string | readonly (SyntaxNode | Slot)[] {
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
        if (node.name.lastIndexOf('::') > 0) return [slotOf(node.name)];
        const [bound, slots] = [this.bound.get(node.name), this.parameters.get(node.name)];
        return (bound ?? slots) ? [...(bound ?? []), ...(slots ?? [])] : GAP;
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
        if (callee === 'fail') return [];
        if (LOOKUPS.includes(callee)) {
          const [key, ...defaults] = argumentsOf(node);
          const [root = ''] = key ? this.spelling(key).split('.') : [];
          return [slotOf(root), ...defaults];
        }
        if (callee === 'map' && node.lambda) return [node.lambda.body];
        return HANDING_ON.includes(callee) ? argumentsOf(node) : GAP;
      }
      default:
        return childrenOf(node);
    }
  }
}
