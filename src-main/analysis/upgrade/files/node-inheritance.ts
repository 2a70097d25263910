/** Gives a node what it inherited: as a class to include or, where a class would hide something, as a copy. */
import type { Edit } from '../../../../src-shared/diagnostic';
import type { UpgradeFinding } from '../../../../src-shared/upgrade';
import { editOf, textOf, walk } from '../../../language';
import type { NodeDefinition, NodeMatch, Program } from '../../../language/ast';
import { findingAt, withFix, withoutFix } from './finding';

const nameOf = (match: NodeMatch): string =>
  match.kind === 'default' ? 'default' : match.kind === 'regex' ? textOf(match) : match.value.toLowerCase();

const classFor = ({ matches: [first] }: NodeDefinition): string =>
  `node_${(first ? nameOf(first) : '').replace(/\W+/g, '_')}`;

/** A node's variables and resource defaults reach the code after it. Those of a class would not. */
function setsScope({ body }: NodeDefinition): boolean {
  let sets = false;
  walk(body, ({ kind }) => void (sets ||= kind === 'assignment' || kind === 'resource-defaults'));
  return sets;
}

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
function asClass(node: NodeDefinition): Edit {
  const name = classFor(node);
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
    if (!ancestors.some(setsScope)) {
      const edits = ancestors.flatMap((parent, index) => [
        opening(ancestors[index - 1] ?? node, `  include ${classFor(parent)}`),
        asClass(parent),
      ]);
      return withFix(finding, 'Make the parent a class, and include it', ...edits);
    }
    const title = "Copy the parent's code into the node";
    const secret = ancestors.find(({ source }) => isSecret(source.path));
    if (secret) return withoutFix(finding, title, `it may copy a secret from ${secret.source.path}`);
    return withFix(finding, title, opening(node, ancestors.toReversed().map(codeOf).join('\n')));
  });
}
