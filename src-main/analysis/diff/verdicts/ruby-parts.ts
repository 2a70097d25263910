import * as Ruby from '@ruby/prism/src/nodes.js';
import { nodesBelow, parseRuby } from '../../../ruby/parse';
import { bytesOfString } from '../../../source';

/** Ruby without its comments: the branches that may or may not run, and all the rest. */
export interface RubyParts {
  whole: string;
  rest: string;
  branches: { line: number; code: string }[];
}

/** These change how the code runs. */
const MAGIC_COMMENT = /coding\s*[:=]|frozen.string.literal\s*:/i;
const NEWLINE = 0x0a;
const BLANKS = [0x20, 0x09];

function branchesOf(node: Ruby.Node, isTemplate: boolean): (Ruby.Node | null)[] {
  if (node instanceof Ruby.IfNode) return [node.statements, node.subsequent];
  if (node instanceof Ruby.UnlessNode) return [node.statements, node.elseClause];
  if (node instanceof Ruby.CaseNode) return [...node.conditions, node.elseClause];
  if (node instanceof Ruby.RescueNode) return [node.statements];
  // Outside templates, most blocks are the body of a function or type.
  const isLoop = node instanceof Ruby.BlockNode && isTemplate && node.parameters !== null;
  return isLoop ? [node.body] : [];
}

export function rubyParts(source: string, isTemplate: boolean): RubyParts | undefined {
  const parsed = parseRuby(source);
  if (!parsed?.isWhole) return undefined;
  const { program, comments } = parsed;
  // Prism counts bytes. Each belongs to the innermost branch around it, to the rest (0), or to a comment (-1).
  const bytes = Buffer.from(bytesOfString(source));
  const owners = new Int32Array(bytes.length);
  const branches = [...nodesBelow(program)].flatMap((node) =>
    branchesOf(node, isTemplate).flatMap((branch) => branch?.location ?? []),
  );
  for (const [index, { startOffset, length }] of branches.entries())
    owners.fill(index + 1, startOffset, startOffset + length);
  for (const { startOffset, length } of comments) {
    let [start, end] = [startOffset, startOffset + length];
    if (MAGIC_COMMENT.test(bytes.toString('latin1', start, end))) continue;
    while (BLANKS.includes(bytes[start - 1] ?? NEWLINE)) start -= 1;
    if ((bytes[start - 1] ?? NEWLINE) === NEWLINE && bytes[end] === NEWLINE) end += 1;
    owners.fill(-1, start, end);
  }

  const pieces = Array.from({ length: branches.length + 1 }, () => ({ line: 0, code: '' }));
  let [whole, line] = ['', 1];
  for (const [offset, byte] of bytes.entries()) {
    const piece = pieces[owners[offset] ?? -1];
    if (piece) {
      piece.line ||= line;
      piece.code += String.fromCharCode(byte);
      whole += String.fromCharCode(byte);
    }
    if (byte === NEWLINE) line += 1;
  }
  return { whole, rest: pieces[0]?.code ?? '', branches: pieces.slice(1).filter(({ code }) => code !== '') };
}

function nameRead(node: Ruby.Node): string | undefined {
  if (node instanceof Ruby.InstanceVariableReadNode) return node.name.slice(1);
  if (!(node instanceof Ruby.CallNode) || !node.receiver) return undefined;
  const [key] = node.arguments_?.arguments_ ?? [];
  const isScope = node.receiver instanceof Ruby.CallNode && node.receiver.name === 'scope';
  const isFacts = ['facts', '::facts'].includes(nameRead(node.receiver) ?? '');
  return key instanceof Ruby.StringNode && (isScope || isFacts) ? key.unescaped.value : undefined;
}

/** The variables and facts that a translated template names, as in `@a`, `@facts['a']` and `scope['a']`. */
export function namesReadByTemplate(source: string): { name: string; line: number }[] {
  const program = parseRuby(source)?.program;
  const bytes = bytesOfString(source);
  const reads = (program ? [...nodesBelow(program)] : []).flatMap((node) => {
    const name = nameRead(node);
    return name === undefined ? [] : { name, offset: node.location.startOffset };
  });
  let [line, counted] = [1, 0];
  return reads
    .sort((a, b) => a.offset - b.offset)
    .map(({ name, offset }) => {
      for (; counted < offset; counted += 1) if (bytes[counted] === NEWLINE) line += 1;
      return { name, line };
    });
}
