/** The names in a manifest or an EPP template, whether or not the code around them ever runs. */
import type { Expression, Program } from '../../language/ast';
import { lineOf, walk, type SyntaxNode } from '../../language';
import { argumentsOf, calleeOf, DECLARING, LOOKUPS, Strings, words } from './puppet-strings';
import { GAP, isQualified, namesInText, namesOfKind } from './reference';
import type { Name, NameKind, Reference } from './reference';
import type { Supplies } from './supplies';

export interface PuppetContext {
  readonly moduleName: string | undefined;
  /** Gets what the file hands to others. */
  readonly supplies: Supplies;
  readonly isCoreType: (name: string) => boolean;
  /** The references of a template that is written as a string. */
  readonly inTemplate: (text: string) => Reference[];
}

/** Functions whose first argument is a name. */
const NAME_FIRST = new Map<string, NameKind>([
  ...LOOKUPS.map((name) => [name, 'key'] as const),
  ...words('epp loadyaml loadjson').map((name) => [name, 'path'] as const),
  ...DECLARING.map((name) => [name, 'class'] as const),
  ...words('call Deferred').map((name) => [name, 'function'] as const),
  ['get_module_path', 'module'],
]);
/** Those whose every argument is one. */
const NAMES_ONLY = new Map<string, NameKind>([
  ...words('include require contain').map((name) => [name, 'class'] as const),
  ...words('template file binary_file find_file find_template').map((name) => [name, 'path'] as const),
]);

export function referencesInPuppet(program: Program, context: PuppetContext): Reference[] {
  const strings = new Strings(program, context.moduleName);
  strings.supply(context.supplies);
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
    expressions
      .flatMap((each) => strings.of(each))
      .flatMap((source) =>
        typeof source === 'string' ? namesOfKind(kind, source) : { kind, text: source.slot, isSlot: true },
      );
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
      return [...named('class', given), ...named('type', given)];
    }
    case 'attribute':
      // The start of an address is written out somewhere, and names the folder that it leads to.
      return node.name.text === 'source'
        ? strings
            .of(node.value)
            .flatMap((text) =>
              typeof text === 'string' && text.startsWith(GAP) && /\w/.test(text) && !/\0[^/]*$/.test(text)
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
