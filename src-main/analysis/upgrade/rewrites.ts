/** The edits that would settle a finding, where that is mechanical. None of them has been checked yet. */
import type { Edit, Fix } from '../../../src-shared/diagnostic';
import type { UpgradeFinding } from '../../../src-shared/upgrade';
import { parseFile } from '../../compiler/loading';
import type { Compilation } from '../../compiler/model';
import { editOf, SourceFile, textOf, walk, type SyntaxNode } from '../../language';
import { bareNamesIn } from '../../ruby/parse';

interface Site {
  readonly node: SyntaxNode;
  readonly parent: SyntaxNode | undefined;
}

type Rewrite = (site: Site, compilation: Compilation) => string | undefined;

const quoteNumber: Rewrite = ({ node, parent }) => {
  const isOperand = parent?.kind === 'unary' || parent?.kind === 'access' || parent?.kind === 'binary';
  return (node.kind === 'integer' || node.kind === 'float') && !isOperand ? `'${node.text}'` : undefined;
};

const quoteWord: Rewrite = ({ node, parent }) =>
  node.kind === 'type-name' && !(parent?.kind === 'access' && parent.target === node)
    ? `'${node.name}'`
    : undefined;

const testForEmpty: Rewrite = ({ node, parent }) => {
  if (node.kind !== 'variable') return undefined;
  const test = `${textOf(node)} and ${textOf(node)} != ''`;
  if (parent?.kind === 'if' && parent.condition === node) return test;
  const isLogical = parent?.kind === 'binary' && (parent.operator === 'and' || parent.operator === 'or');
  return isLogical || (parent?.kind === 'unary' && parent.operator === '!') ? `(${test})` : undefined;
};

export const indexesOf = (path: readonly string[]): string => path.map((key) => `['${key}']`).join('');

/** What reads this path in `$facts`, in place of the variable `node`. */
export function structuredRead(
  node: SyntaxNode,
  parent: SyntaxNode | undefined,
  path: readonly string[],
): string {
  const access = `facts${indexesOf(path)}`;
  if (!textOf(node).startsWith('$')) return access;
  const isBareInString = parent?.kind === 'interpolation' && node.source.text[node.start - 1] !== '{';
  return isBareInString ? `\${${access}}` : `$${access}`;
}

const qualifyClass: Rewrite = ({ node, parent }, { history }) => {
  if ((node.kind !== 'word' && node.kind !== 'string') || parent?.kind !== 'call') return undefined;
  const name = history.inclusions
    .filter(({ declaration }) => declaration.span === parent)
    .map(({ resource }) => resource.definition?.name)
    .find((full) => full?.endsWith(`::${node.value}`));
  return name && textOf(node).replace(node.value, name);
};

const REWRITES: Readonly<Record<string, { title: string; rewrite: Rewrite }>> = {
  numbers: { title: 'Quote the number', rewrite: quoteNumber },
  types: { title: 'Quote the number', rewrite: quoteNumber },
  'capitalised-words': { title: 'Quote the word', rewrite: quoteWord },
  'empty-string': { title: "Test for '' as well", rewrite: testForEmpty },
  'relative-names': { title: 'Name the class in full', rewrite: qualifyClass },
};

function rewriteManifest(finding: UpgradeFinding, compilation: Compilation, rewrite: Rewrite): Edit[] {
  const { file, line, column, endLine, endColumn } = finding;
  if (!file || !line || !column || !endLine || !endColumn) return [];
  const language = file.endsWith('.epp') ? 'epp' : 'manifest';
  const program = parseFile(compilation.tree, file, language, compilation.dialect.grammar)?.program;
  if (!program) return [];
  const start = program.source.offsetAt({ line, column });
  const end = program.source.offsetAt({ line: endLine, column: endColumn });
  const edits: Edit[] = [];
  walk(program, (node, ancestors) => {
    const text =
      node.start >= start && node.end <= end
        ? rewrite({ node, parent: ancestors.at(-1) }, compilation)
        : undefined;
    if (text !== undefined) edits.push(editOf(node, text));
  });
  return edits;
}

/** Puts `@` before each variable that the line was seen to read by its bare name. */
function rewriteTemplate({ file, line }: UpgradeFinding, { tree, problems }: Compilation): Edit[] {
  const text = file === undefined ? undefined : tree.readText(file);
  if (!file || text === undefined) return [];
  const names = problems.flatMap((problem) =>
    problem.code === 'bare-name-in-template' && problem.place.file === file && problem.place.line === line
      ? problem.name
      : [],
  );
  const source = new SourceFile(file, text);
  return bareNamesIn({ source, start: 0, end: text.length })
    .filter((span) => source.lineAt(span.start) === line && names.includes(textOf(span)))
    .map((span) => editOf({ ...span, end: span.start }, '@'));
}

export function proposeFix(finding: UpgradeFinding, compilation: Compilation): Fix | undefined {
  if (finding.impact === 'representation') return undefined;
  const manifest = REWRITES[finding.cause];
  const fix =
    finding.cause === 'bare-names'
      ? { title: 'Write @ before the name', edits: rewriteTemplate(finding, compilation) }
      : manifest && { title: manifest.title, edits: rewriteManifest(finding, compilation, manifest.rewrite) };
  return fix && fix.edits.length > 0 ? fix : finding.fix;
}
