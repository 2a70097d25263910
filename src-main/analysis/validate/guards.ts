/** Code may ask whether something exists before it uses that, and is then right to name what does not. */
import type { Expression } from '../../language/ast';
import { walk, type SyntaxNode } from '../../language';
import { callOf } from '../editor/mentions/calls';
import { normalName } from '../editor/mentions/mention';

export interface Guards {
  /** The names that have been found to exist wherever this code runs. */
  readonly names: readonly string[];
  /** It runs or not by Puppet's version, or by a question whose subject is computed. */
  readonly coversAll: boolean;
}

const PROBES = new Set([
  'defined',
  'find_file',
  'find_template',
  'module_directory',
  'is_function_available',
  'stdlib::has_function',
]);
const PUPPET_VERSIONS = new Set(['puppetversion', 'serverversion', 'clientversion', 'aio_agent_version']);

/** The parts of a condition that must hold for the whole to have this outcome. */
function heldIf(condition: Expression, outcome: boolean): Expression[] {
  if (condition.kind === 'parenthesized') return heldIf(condition.inner, outcome);
  if (condition.kind === 'unary' && condition.operator === '!') return heldIf(condition.operand, !outcome);
  if (condition.kind === 'binary' && condition.operator === (outcome ? 'and' : 'or'))
    return [...heldIf(condition.left, outcome), ...heldIf(condition.right, outcome)];
  return outcome ? [condition] : [];
}

/** The condition that decides whether `parent` evaluates `child`, and the outcome for which it does. */
function decisionFor(parent: SyntaxNode, child: SyntaxNode): [Expression, boolean] | undefined {
  if (parent.kind === 'if' && child !== parent.condition)
    return [parent.condition, (child === parent.body) !== parent.negated];
  if (
    parent.kind === 'binary' &&
    child === parent.right &&
    (parent.operator === 'and' || parent.operator === 'or')
  )
    return [parent.left, parent.operator === 'and'];
  if ((parent.kind === 'case' || parent.kind === 'selector') && child !== parent.subject)
    return [parent.subject, true];
  return undefined;
}

function readsVersion(condition: Expression): boolean {
  let reads = false;
  walk(condition, (node) => {
    const name = node.kind === 'variable' ? node.name : node.kind === 'string' ? node.value : '';
    reads ||= PUPPET_VERSIONS.has(normalName(name));
  });
  return reads;
}

/** Undefined if it is computed. `File['/a']` asks about `file`, and `Class['a']` about `a`. */
function subjectOf(argument: Expression): string | undefined {
  if (argument.kind === 'string' || argument.kind === 'word') return normalName(argument.value);
  if (argument.kind === 'type-name') return normalName(argument.name);
  if (argument.kind !== 'access') return undefined;
  const type = subjectOf(argument.target);
  const [key] = argument.keys;
  return key && ['class', 'type', 'resource'].includes(type ?? '') ? subjectOf(key) : type;
}

export function guardsOf(node: SyntaxNode, ancestors: readonly SyntaxNode[]): Guards {
  const decisions = ancestors.flatMap((parent, depth) => {
    const decision = decisionFor(parent, ancestors[depth + 1] ?? node);
    return decision ? [decision] : [];
  });
  const subjects = decisions
    .flatMap(([condition, outcome]) => heldIf(condition, outcome))
    .flatMap((held) => callOf(held) ?? [])
    .flatMap(({ name, args }) => (PROBES.has(name.text) ? args.map(subjectOf) : []));
  return {
    names: subjects.filter((subject) => subject !== undefined),
    coversAll: subjects.includes(undefined) || decisions.some(([condition]) => readsVersion(condition)),
  };
}
