import type { Definition, NodeDefinition, Parameter } from '../ast';
import { textOf } from '../span';
import { type SyntaxNode, walk } from '../walk';
import { checkLastStatement } from './effects';
import type { Validation } from './rule';

const DEFINITION_NAME = /^[a-z]\w*(?:::[a-z]\w*)*$/;
const TYPE_ALIAS_NAME = /^[A-Z]\w*(?:::[A-Z]\w*)*$/;

export const isDefinition = (node: SyntaxNode): node is Definition =>
  node.kind === 'class' ||
  node.kind === 'define' ||
  node.kind === 'node' ||
  node.kind === 'function' ||
  node.kind === 'type-alias';

export function checkDefinition(
  node: Definition,
  ancestors: readonly SyntaxNode[],
  validation: Validation,
): void {
  checkPlacement(node, ancestors, validation);
  if (node.kind === 'node') return checkNode(node, validation);

  const written = textOf(node.nameSpan);
  if (node.kind === 'type-alias') {
    if (!TYPE_ALIAS_NAME.test(written)) {
      validation.report('invalid-name', node.nameSpan, `The name of a type alias cannot begin with '::'`);
    }
    if (node.type.kind === 'array')
      validation.report('invalid-expression', node.type, 'An alias must stand for a type');
    return;
  }
  if (!DEFINITION_NAME.test(written)) {
    const rule = "each part begins with a lower-case letter and has only letters, digits and '_'";
    validation.report(
      'invalid-name',
      node.nameSpan,
      `Unacceptable name '${written}' for a ${node.kind}: ${rule}`,
    );
  } else if (validation.grammar.reservedNames.has(node.name)) {
    validation.report('invalid-name', node.nameSpan, `'${node.name}' is reserved as the name of a data type`);
  }
  checkParameters(node.parameters, node.kind, validation);
  if (node.kind !== 'function') checkLastStatement(node.body, validation);
}

export function checkPlacement(
  node: Definition,
  ancestors: readonly SyntaxNode[],
  validation: Validation,
): void {
  const block = ancestors.at(-1);
  const owner = block?.kind === 'block' ? ancestors.at(-2) : undefined;
  if (owner?.kind === 'program' && validation.fileKind === 'manifest') return;

  const needsTopLevel = node.kind === 'function' || node.kind === 'type-alias';
  // Puppet overlooks a function or an alias that is the only statement of its class.
  const isAlone = block?.kind === 'block' && block.statements.length === 1;
  if (owner?.kind === 'class' && (!needsTopLevel || isAlone)) return;
  const message = needsTopLevel
    ? `A ${node.kind.replace('-', ' ')} may only be defined at the top level of a manifest`
    : 'Classes, defines and nodes may only appear at the top level of a manifest or directly inside a class';
  validation.report('misplaced-code', node, message);
}

export function checkNodeNames(node: NodeDefinition, validation: Validation): void {
  for (const match of node.matches) {
    if (match.kind === 'string' && /[^-\w.]/.test(match.value)) {
      const message = `The node name '${match.value}' may hold only letters, digits, '_', '-' and '.'`;
      validation.report('invalid-name', match, message);
    }
  }
}

function checkNode(node: NodeDefinition, validation: Validation): void {
  checkNodeNames(node, validation);
  checkLastStatement(node.body, validation);
  if (node.parent) {
    const message =
      'Node inheritance was removed in Puppet 4. Move the shared code into a class and include it';
    validation.report('invalid-expression', node.parent, message);
  }
}

type Owner = 'class' | 'define' | 'function' | 'lambda' | 'template';

export function checkParameters(
  parameters: readonly Parameter[],
  owner: Owner,
  validation: Validation,
): void {
  const seen = new Set<string>();
  for (const parameter of parameters) {
    const { name } = parameter;
    if (!/^[a-z_]\w*$/.test(name.text)) {
      const message = `Illegal parameter name '$${name.text}': it must begin with a lower-case letter or '_', and have no '::'`;
      validation.report('invalid-name', name, message);
    } else if ((owner === 'class' || owner === 'define') && (name.text === 'name' || name.text === 'title')) {
      validation.report(
        'invalid-name',
        name,
        `Every ${owner} already has $${name.text}, so it cannot be a parameter`,
      );
    } else if (seen.has(name.text) && owner !== 'lambda') {
      validation.report('invalid-name', name, `The parameter $${name.text} is declared more than once`);
    }
    seen.add(name.text);
    if (parameter.capturesRest)
      checkRestParameter(parameter, parameter === parameters.at(-1), owner, validation);
    if (parameter.defaultValue) checkDefaultValue(parameter.defaultValue, validation);
  }
}

function checkRestParameter(
  { name }: Parameter,
  isLast: boolean,
  owner: Owner,
  validation: Validation,
): void {
  if (owner !== 'function' && owner !== 'lambda') {
    validation.report(
      'invalid-expression',
      name,
      `A ${owner} takes its parameters by name, so none can have a '*'`,
    );
  } else if (!isLast && owner === 'lambda') {
    validation.report(
      'invalid-expression',
      name,
      `*$${name.text} takes the remaining arguments, so it must be last`,
    );
  }
}

function checkDefaultValue(value: SyntaxNode, validation: Validation): void {
  walk(value, (node) => {
    if (node.kind !== 'assignment') return node.kind !== 'lambda';
    validation.report(
      'invalid-assignment',
      node.operatorSpan,
      "A parameter's default cannot assign to a variable",
    );
    return false;
  });
}
