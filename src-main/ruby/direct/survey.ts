/** What can be told of a file before any of it runs. */
import * as Ruby from '@ruby/prism/src/nodes.js';
import { once } from '../../../src-shared/once';
import { invalidByteAt } from '../../source';
import { type ParsedRuby, parseRuby } from '../parse';
import { canEvaluate, literalPattern } from './evaluate';
import { constantName } from './literals';
import { PRELOADED } from './methods/libraries';
import { isKnownConstant, isKnownMethod } from './methods/table';
import type { Unit } from './run';

/** Nodes that are only parts of others. */
const parts = once(
  () =>
    new Set<unknown>([
      ...[Ruby.ArgumentsNode, Ruby.AssocNode, Ruby.SplatNode, Ruby.WhenNode, Ruby.RescueNode],
      ...[Ruby.BlockNode, Ruby.BlockArgumentNode, Ruby.BlockParametersNode, Ruby.NumberedParametersNode],
      ...[
        Ruby.ParametersNode,
        Ruby.RequiredParameterNode,
        Ruby.OptionalParameterNode,
        Ruby.RestParameterNode,
      ],
      ...[Ruby.LocalVariableTargetNode, Ruby.MultiTargetNode],
    ]),
);

/** Nodes that are declined if they are reached, and that cannot keep CRuby from compiling the rest. */
const harmless = once(
  () =>
    new Set<unknown>([
      ...[Ruby.ProgramNode, Ruby.ClassNode, Ruby.ModuleNode, Ruby.YieldNode, Ruby.EnsureNode],
      ...[Ruby.RescueModifierNode, Ruby.WhileNode],
    ]),
);

/** Prism's strings lose a byte order mark at their start, however it is written. */
const MAY_HAVE_MARK = /\ufeff|\\u[{\s\w]*feff|\\xef|\\357|\\M-/i;

function isSound(node: Ruby.Node): boolean {
  if (node instanceof Ruby.StringNode || node instanceof Ruby.SymbolNode)
    return node.unescaped.validEncoding && node.unescaped.encoding === 'utf-8';
  if (node instanceof Ruby.InstanceVariableReadNode || node instanceof Ruby.InstanceVariableWriteNode)
    return !node.name.startsWith('@__');
  // CRuby refuses a whole file for one wrong pattern, which Prism does not look into.
  if (node instanceof Ruby.RegularExpressionNode) return literalPattern(node) !== undefined;
  if (node instanceof Ruby.InterpolatedRegularExpressionNode) return node.parts.every(isPlainPatternPart);
  return canEvaluate(node) || parts().has(node.constructor) || harmless().has(node.constructor);
}

/** CRuby checks the escapes of each written part, and the whole if it has nothing but literals. */
function isPlainPatternPart(part: Ruby.Node): boolean {
  if (part instanceof Ruby.StringNode) return !/\\[\dxucCM]|[^ -~]/.test(part.unescaped.value);
  const last = part instanceof Ruby.EmbeddedStatementsNode && part.statements?.body.at(-1);
  return [Ruby.CallNode, Ruby.LocalVariableReadNode, Ruby.InstanceVariableReadNode].some(
    (kind) => last instanceof kind,
  );
}

/** Whether CRuby is sure to compile this source, and to read its literals as Prism has. */
export function isPlainRuby(source: string, parsed: ParsedRuby | undefined): parsed is ParsedRuby {
  if (!parsed?.isWhole || invalidByteAt(source) !== undefined || MAY_HAVE_MARK.test(source)) return false;
  return parsed.nodes().every(isSound);
}

function isAllKnown(node: Ruby.Node, ownMethods: readonly string[]): boolean {
  if (node instanceof Ruby.RescueNode) return true;
  if (node instanceof Ruby.ConstantReadNode || node instanceof Ruby.ConstantPathNode)
    return isKnownConstant(constantName(node) ?? '');
  if (node instanceof Ruby.CallNode) {
    if (!node.receiver && ['raise', 'fail'].includes(node.name)) return true;
    // That needs copies, and code that runs on them has no effects.
    if (node.name === 'setvar') return false;
    if (!isKnownMethod(node.name) && !ownMethods.includes(node.name)) return false;
  }
  return (
    !harmless().has(node.constructor) &&
    node.compactChildNodes().every((each) => isAllKnown(each, ownMethods))
  );
}

/** `nodes` are the code's outermost statements, among which are the methods that it defines. */
export const unitOf = (nodes: readonly (Ruby.Node | null)[]): Unit => ({
  isAllKnown: once(() => {
    const ownMethods = nodes.flatMap((node) => (node instanceof Ruby.DefNode ? node.name : []));
    return nodes.every((node) => !node || isAllKnown(node, ownMethods));
  }),
});

function isIdleRequire(node: Ruby.Node): boolean {
  const isRequire = node instanceof Ruby.CallNode && node.name === 'require' && !node.receiver && !node.block;
  const [feature, ...more] = (isRequire && node.arguments_?.arguments_) || [];
  return (
    feature instanceof Ruby.StringNode && more.length === 0 && PRELOADED.includes(feature.unescaped.value)
  );
}

/** The last statement of a function's file, if those before it do nothing. */
export function soleStatementIn(source: string): Ruby.Node | undefined {
  const parsed = parseRuby(source, 'as-the-sandbox');
  const statements = isPlainRuby(source, parsed) ? parsed.program.statements.body : [];
  return statements.slice(0, -1).every(isIdleRequire) ? statements.at(-1) : undefined;
}

/** The statements of a body, or undefined if it has more to it, such as a `rescue`. */
export const statementsOf = (body: Ruby.Node | null): readonly Ruby.Node[] | undefined =>
  body === null ? [] : body instanceof Ruby.StatementsNode ? body.body : undefined;

export function onlyStatementOf(body: Ruby.Node | null): Ruby.Node | undefined {
  const statements = statementsOf(body);
  return statements?.length === 1 ? statements[0] : undefined;
}
