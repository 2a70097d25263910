/** How evaluation goes on without a module, so that only what the module provides is lost. */
import type { Expression, Lambda, TypeName } from '../../language/ast';
import { walk, type SyntaxNode } from '../../language';
import { AliasType, builtInType, ResourceType, type Type } from '../../values';
import type { Block, PuppetFunction } from '../context';
import { stdlibStandIn } from '../functions/stdlib-stand-ins';
import { missingModuleBehind } from '../loading/missing-modules';
import { parseFile } from '../loading/parse-cache';
import type { CallSite } from './call-site';
import type { Evaluator } from './evaluator';
import { ModuleSkip } from './problems';
import type { Scope } from './scope';

/** Stands for a data type whose definition is not at hand. */
export const anyTypeNamed = (name: string): Type =>
  new AliasType(name.replace(/^::/, ''), () => builtInType('Any'));

/** These need to know what a type is, and not only which values it accepts. */
const NEEDING_THE_TYPE = new Set(['defined', 'new', 'convert_to']);
const JUMPS = new Set(['return', 'next', 'break']);

function calledName(node: SyntaxNode): string | undefined {
  if (node.kind === 'method-call') return node.name.text;
  if (node.kind !== 'call') return undefined;
  return node.callee.kind === 'word' ? node.callee.value : 'new';
}

/** Outermost first. Undefined in an inline template, which has no file. */
function ancestorsOf(
  { tree, dialect }: Evaluator,
  { source, start, end }: TypeName,
): SyntaxNode[] | undefined {
  const language = source.path.endsWith('.pp') ? 'manifest' : 'epp';
  const program = parseFile(tree, source.path, language, dialect.grammar)?.program;
  let found: SyntaxNode[] | undefined;
  if (program)
    walk(program, (node, ancestors) => {
      if (node.kind === 'type-name' && node.start === start) found = [...ancestors];
      return node.start <= start && end <= node.end;
    });
  return found;
}

/** For a name from a missing module. Only its place in the code tells a data type from a resource type. */
export function standInForType(evaluator: Evaluator, node: TypeName): Type {
  const ancestors = ancestorsOf(evaluator, node);
  const parent = ancestors?.at(-1);
  if (parent?.kind === 'access' && parent.target.start === node.start) {
    // It makes a reference, to a resource that was skipped.
    evaluator.log.skippedCode = true;
    return new ResourceType(node.name.replace(/^::/, ''));
  }
  const user = ancestors?.findLast((each) => each.kind !== 'access' || isResourceOf(each.target));
  if (!user || !onlyMatches(user)) throw new ModuleSkip();
  return anyTypeNamed(node.name);
}

const isResourceOf = (target: Expression): boolean =>
  target.kind === 'type-name' && target.name === 'Resource';

const onlyMatches = (user: SyntaxNode): boolean =>
  !['access', 'resource', 'resource-defaults', 'collector', 'relationship'].includes(user.kind) &&
  !NEEDING_THE_TYPE.has(calledName(user) ?? '');

/** For a name that no module at hand defines. */
export function standInForFunction(site: CallSite, name: string): PuppetFunction | undefined {
  const isAtHand = site.modules.find('stdlib') && !site.settings.missingModules.includes('stdlib');
  const standIn = !isAtHand && missingModuleBehind(site, name, 'any-module') && stdlibStandIn(name);
  if (!standIn) return undefined;
  const message = "The module 'stdlib' is not installed. Catwalk stands in for its commonest functions.";
  site.unknown({ kind: 'module', key: 'functions of stdlib', message }, null);
  return standIn;
}

/**
 * Whether a block goes on after a statement that threw this. It does not if the statement might have left the
 * block, or written a part of a template.
 */
export function goesOnAfter(
  thrown: unknown,
  statement: SyntaxNode,
  evaluator: Evaluator,
  scope: Scope,
): boolean {
  if (!(thrown instanceof ModuleSkip) || evaluator.output) return false;
  let mayJump = false;
  walk(statement, (node) => void (mayJump ||= JUMPS.has(calledName(node) ?? '')));
  if (mayJump) return false;
  evaluator.log.skippedCode = true;
  scope.loseVariablesOf(statement);
  return true;
}

/** For a loop that has no use for its lambda's values. */
export const goingOn = ({ evaluator, scope }: CallSite, lambda: Lambda, block: Block): Block => ({
  minArguments: block.minArguments,
  maxArguments: block.maxArguments,
  parameterCount: block.parameterCount,
  call(args) {
    try {
      return block.call(args);
    } catch (thrown) {
      if (goesOnAfter(thrown, lambda.body, evaluator, scope)) return null;
      throw thrown;
    }
  },
});

/** What the catalog shows for an attribute or parameter that cannot be worked out. No variable is bound to it. */
export const LOST_VALUE = '<unknown: a value that needs a missing module>';

/** Takes a skip for want of a module as the loss of one value. Anything else is thrown on. */
export function loseValue(thrown: unknown, evaluator: Evaluator): typeof LOST_VALUE {
  const cause = evaluator.unknowns.findLast(({ kind, stubbed }) => kind === 'module' && !stubbed);
  if (!(thrown instanceof ModuleSkip) || !cause) throw thrown;
  evaluator.log.skippedCode = true;
  evaluator.inputs.push({ origin: 'unknown', key: cause.key });
  return LOST_VALUE;
}
