import type { Call, Expression, Lambda, MethodCall } from '../../language/ast';
import { lineOf, spanOver, type Span } from '../../language';
import { attributeOf, isArray, isHash, PuppetError, type Value } from '../../values';
import type { PuppetFunction } from '../context';
import { hintsFor } from '../headline';
import { lookupContextMethod } from '../lookup/backend-object';
import { CallSite } from './call-site';
import { blockOf } from './closures';
import type { Evaluator } from './evaluator';
import { goingOn, standInForFunction } from './missing-modules';
import { noteCall } from './operations';
import { EvaluationError, located, problemAt } from './problems';
import { recordingBlock } from './rounds';
import type { Scope } from './scope';
import { QUESTIONS } from './reuse/questions';

export function requireFunction(site: CallSite, name: string): PuppetFunction {
  const found = QUESTIONS.function.ask(site, name) ?? standInForFunction(site, name);
  if (found) return found;
  site.evaluator.skipIfModuleIsMissing(name, site.scope, site.span);
  const { functions } = site.evaluator;
  const hints = hintsFor(name, functions.whyIgnored(name), () => functions.names(name));
  throw new EvaluationError(problemAt(site.span, { code: 'unknown-function', name, ...hints }));
}

/** For a call in Puppet code, whose module may see only its dependencies. */
function requireVisibleFunction(site: CallSite, name: string): PuppetFunction {
  const { functions, dependencies } = site.evaluator;
  const owners = dependencies.limits(site.span) ? functions.modulesOf(name) : [];
  const related = dependencies.whyHidden(owners, site.span);
  if (!related) return requireFunction(site, name);
  const legacy = functions.findLegacy(name, site);
  if (legacy) return legacy;
  throw new EvaluationError(problemAt(site.span, { code: 'unknown-function', name }, { related }));
}

function checkUse({ returnsValue }: PuppetFunction, name: string, isStatement: boolean): void {
  if (returnsValue === undefined || returnsValue !== isStatement) return;
  const fault = returnsValue ? 'gives a value, which must be used' : 'does not give a value';
  throw new PuppetError('invalid-call', `The function '${name}' ${fault}.`);
}

/** Built-ins that only hand values on, to a lambda, a template or the caller. */
const HANDING_ON = new Set(
  'with then lest unwrap assert_type epp inline_epp lookup hiera hiera_array hiera_hash'.split(' '),
);
/** These do the same with an array or a hash, but take a string apart. */
const ITERATING = new Set(
  'each map filter reduce any all index group_by partition slice reverse_each step tree_each length size'.split(
    ' ',
  ),
);

function onlyCopies(name: string, callee: PuppetFunction, [first]: readonly Value[]): boolean {
  return (
    callee.isPuppetCode || HANDING_ON.has(name) || (ITERATING.has(name) && (isArray(first) || isHash(first)))
  );
}

function invoke(
  site: CallSite,
  name: string,
  callee: PuppetFunction,
  args: readonly Value[],
  lambda: Lambda | undefined,
): Value {
  const { evaluator, scope, argumentInputs: given } = site;
  const copies = onlyCopies(name, callee, args);
  const call = { kind: copies ? 'copies' : 'computes', args, given } as const;
  const block =
    lambda &&
    (copies && name !== 'reduce'
      ? blockOf(evaluator, scope, lambda, given)
      : recordingBlock(site, lambda, call));
  const rounds = lambda && block && name === 'each' ? goingOn(site, lambda, block) : block;
  const result = noteCall(evaluator, call, () =>
    evaluator.rules.adopt(callee.call(site, args.map(evaluator.rules.argument), rounds)),
  );
  if (name === 'filter' || (!copies && !lambda && !callee.isLegacy))
    evaluator.undefSymbols.follow(args, result);
  return result;
}

const siteSince = (
  evaluator: Evaluator,
  scope: Scope,
  span: Span,
  mark: number,
  args: readonly Expression[],
): CallSite => new CallSite(evaluator, scope, span, evaluator.inputs.slice(mark), args);

export function evaluateCall(evaluator: Evaluator, scope: Scope, node: Call): Value {
  const mark = evaluator.inputs.length;
  const { callee } = node;
  const name = callee.kind === 'word' ? callee.value : 'new';
  const args = evaluator.evaluateAll(callee.kind === 'word' ? node.args : [callee, ...node.args], scope);
  const site = siteSince(evaluator, scope, node, mark, node.args);
  const found = requireVisibleFunction(site, name);
  if (evaluator.dialect.functions === 'legacy') checkUse(found, name, node.isStatement);
  return invoke(site, name, found, args, node.lambda);
}

function callMethod(site: CallSite, { name, lambda }: MethodCall, args: readonly Value[]): Value {
  const [receiver = null, ...rest] = args;
  const attribute = rest.length === 0 ? attributeOf(receiver, name.text) : undefined;
  if (attribute !== undefined)
    return noteCall(site.evaluator, { kind: 'computes', args, given: site.argumentInputs }, () => attribute);
  const method = lookupContextMethod(receiver, name.text);
  return method
    ? invoke(site, name.text, method, rest, lambda)
    : invoke(site, name.text, requireVisibleFunction(site, name.text), args, lambda);
}

export function evaluateMethodCall(evaluator: Evaluator, scope: Scope, node: MethodCall): Value {
  const mark = evaluator.inputs.length;
  const written = [node.receiver, ...node.args];
  const args = evaluator.evaluateAll(written, scope);
  // In a chain over several lines, each call is placed on its own line.
  const span = lineOf(node) === lineOf(node.name) ? node : spanOver(node.name, node);
  try {
    return callMethod(siteSince(evaluator, scope, span, mark, written), node, args);
  } catch (error) {
    throw located(error, span);
  }
}
