/** Gives a node what it inherited: as a class to include or, where a class would hide something, as a copy. */
import type { Edit } from '../../../../src-shared/diagnostic';
import type { UpgradeFinding } from '../../../../src-shared/upgrade';
import { editOf, type SyntaxNode, textOf, walk } from '../../../language';
import type { NodeDefinition, NodeMatch, Program } from '../../../language/ast';
import { findingAt, withFix, withoutFix } from './finding';

const nameOf = (match: NodeMatch): string =>
  match.kind === 'default' ? 'default' : match.kind === 'regex' ? textOf(match) : match.value.toLowerCase();

/** A name for each node's class that no other has, since Puppet 3 would merge the two. */
function classNames(nodes: readonly NodeDefinition[], taken: Set<string>): Map<NodeDefinition, string> {
  const names = new Map<NodeDefinition, string>();
  for (const node of nodes) {
    const [first] = node.matches;
    const stem = `node_${(first ? nameOf(first) : '').replace(/\W+/g, '_')}`;
    let name = stem;
    for (let number = 2; taken.has(name); number++) name = `${stem}_${number}`;
    taken.add(name);
    names.set(node, name);
  }
  return names;
}

function syntaxOf({ body }: NodeDefinition): SyntaxNode[] {
  const found: SyntaxNode[] = [];
  walk(body, (each) => void found.push(each));
  return found;
}

const assignedIn = (node: NodeDefinition): string[] =>
  syntaxOf(node).flatMap((each) =>
    each.kind === 'assignment' && each.target.kind === 'variable' ? each.target.name : [],
  );

/** What only inheritance allows. No known node need run this code, so the check of the fix may never see it. */
function obstacleIn(node: NodeDefinition, ancestors: readonly NodeDefinition[]): string | undefined {
  const heirs = [node, ...ancestors.slice(0, -1)].flatMap(syntaxOf);
  if (heirs.some(({ kind }) => kind === 'resource-override'))
    return "an heir overrides its parent's resources";
  if (heirs.some(({ kind }) => kind === 'resource-defaults'))
    return "an heir's resource defaults would reach its parent's resources";
  if (
    ancestors
      .flatMap(syntaxOf)
      .some((each) => each.kind === 'variable' && ['name', 'title'].includes(each.name))
  )
    return 'the parent reads its own name';
  const assigned = [node, ...ancestors].flatMap((each) => [...new Set(assignedIn(each))]);
  const twice = assigned.find((name, index) => assigned.indexOf(name) < index);
  return twice && `$${twice} would be set twice`;
}

/** A node's variables and resource defaults reach the code after it. Those of a class would not. */
const setsScope = (node: NodeDefinition): boolean =>
  syntaxOf(node).some(({ kind }) => kind === 'assignment' || kind === 'resource-defaults');

const endOfNames = ({ matches, start }: NodeDefinition): number => matches.at(-1)?.end ?? start;

const insertion = ({ source }: NodeDefinition, at: number, text: string): Edit =>
  editOf({ source, start: at, end: at }, text);

/** Drops `inherits …`, and opens the body with `code`. */
function opening(node: NodeDefinition, code: string): Edit {
  const { source, body } = node;
  const isOnNextLine = /^[ \t]*\r?\n/.test(source.text.slice(body.start + 1, body.end));
  const header = { source, start: endOfNames(node), end: body.start + 1 };
  return editOf(header, ` {\n${code}${isOnNextLine ? '' : '\n'}`);
}

/** The node stays, since a machine may have its name. */
function asClass(node: NodeDefinition, name: string): Edit {
  return insertion(node, endOfNames(node), ` {\n  include ${name}\n}\n\nclass ${name}`);
}

const codeOf = ({ body }: NodeDefinition): string =>
  textOf(body)
    .slice(1, -1)
    .replace(/^\s*\n/, '')
    .trimEnd();

/** `isSecret` says whether a file's text must not be copied into a report. */
export function nodeInheritanceIn(
  programs: readonly Program[],
  isSecret: (file: string) => boolean,
): UpgradeFinding[] {
  const nodes = programs.flatMap(({ definitions }) => definitions.filter((each) => each.kind === 'node'));
  const byName = new Map(
    nodes.flatMap((node) => node.matches.map((match) => [nameOf(match), node] as const)),
  );
  const classes = programs.flatMap(({ definitions }) =>
    definitions.flatMap((each) => (each.kind === 'class' || each.kind === 'define' ? each.name : [])),
  );
  const names = classNames(nodes, new Set(classes));
  const classFor = (node: NodeDefinition): string => names.get(node) ?? '';
  const parentOf = ({ parent }: NodeDefinition): NodeDefinition | undefined =>
    parent && byName.get(nameOf(parent));

  /** The nearest first. Undefined if the line breaks off, or loops. */
  function ancestorsOf(node: NodeDefinition): NodeDefinition[] | undefined {
    const line = new Set<NodeDefinition>();
    for (let each = parentOf(node); each && !line.has(each); each = parentOf(each)) {
      line.add(each);
      if (!each.parent) return [...line];
    }
    return undefined;
  }

  return nodes.flatMap((node) => {
    if (!node.parent) return [];
    const finding = findingAt(node.parent, 'syntax', 'fails', 'A node cannot inherit from another.');
    const ancestors = ancestorsOf(node);
    if (!ancestors) return finding;
    const obstacle = obstacleIn(node, ancestors);
    if (obstacle) return withoutFix(finding, "Take in the parent's code", obstacle);
    if (!ancestors.some(setsScope)) {
      const edits = ancestors.flatMap((parent, index) => [
        opening(ancestors[index - 1] ?? node, `  include ${classFor(parent)}`),
        asClass(parent, classFor(parent)),
      ]);
      return withFix(finding, 'Make the parent a class, and include it', ...edits);
    }
    const title = "Copy the parent's code into the node";
    const secret = ancestors.find(({ source }) => isSecret(source.path));
    if (secret) return withoutFix(finding, title, `it may copy a secret from ${secret.source.path}`);
    return withFix(finding, title, opening(node, ancestors.toReversed().map(codeOf).join('\n')));
  });
}
