/** What can be read off Ruby that is never run, such as a Gemfile. */
import {
  CallNode,
  DefNode,
  ParenthesesNode,
  StatementsNode,
  StringNode,
  type Node,
} from '@ruby/prism/src/nodes.js';
import { translateErb } from '../erb';
import { nodesBelow, parseRuby } from './prism';

function nodesIn(ruby: string): Node[] {
  const program = ruby === '' ? undefined : parseRuby(ruby)?.program;
  return program ? [...nodesBelow(program)] : [];
}

/** Prism counts bytes. */
const lineOf = (ruby: string, { location }: Node): number =>
  Buffer.from(ruby).toString('latin1', 0, location.startOffset).split('\n').length;

export interface PlainCall {
  /** Its first argument, if that is a plain string. */
  readonly subject: string | undefined;
  /** The strings that are written anywhere in the other arguments. */
  readonly strings: readonly string[];
  readonly line: () => number;
}

/** Every call of that name with no receiver, whether or not it would be reached. */
export function callsIn(ruby: string, name: string): PlainCall[] {
  const stringsIn = (argument: Node): string[] =>
    [...nodesBelow(argument)].flatMap((node) => (node instanceof StringNode ? node.unescaped.value : []));
  return nodesIn(ruby).flatMap((node) => {
    if (!(node instanceof CallNode) || node.name !== name || node.receiver) return [];
    const [first, ...others] = node.arguments_?.arguments_ ?? [];
    const subject = first instanceof StringNode ? first.unescaped.value : undefined;
    return { subject, strings: others.flatMap(stringsIn), line: () => lineOf(ruby, node) };
  });
}

/** Methods that a template has in every Puppet, and that are worth printing. */
const TEMPLATE_METHODS = ['scope', 'file', 'classes', 'tags', 'all_tags', 'rand', 'object_id', '__method__'];

/** The line on which a template first prints a name that is neither a local variable nor a method. */
export function lineOfBareName(erb: string): number | undefined {
  const { ruby } = translateErb(erb);
  const nodes = nodesIn(ruby);
  const methods = new Set([
    ...TEMPLATE_METHODS,
    ...nodes.flatMap((node) => (node instanceof DefNode ? node.name : [])),
  ]);
  const bare = nodes.find((node) => {
    const [only] =
      node instanceof ParenthesesNode && node.body instanceof StatementsNode ? node.body.body : [];
    return only instanceof CallNode && only.isVariableCall() && !methods.has(only.name);
  });
  return bare && lineOf(ruby, bare);
}
