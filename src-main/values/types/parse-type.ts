import { oncePerKey } from '../../../src-shared/once';
import type { Expression } from '../../language/ast';
import { parseExpression, PUPPET_7_GRAMMAR, SourceFile } from '../../language';
import { negate } from '../arithmetic';
import { PuppetError } from '../error';
import { DEFAULT, PuppetHash, PuppetRegexp, type Value } from '../value';
import { coreType } from './core';
import { parameterize } from './parameterize';
import { isType, TypeReference, type Type } from './type';

/** Finds an alias, an object type or a resource type by its name, which has no leading `::`. */
export type TypeResolver = (name: string) => Type | undefined;

const textOf = ({ source, start, end }: Expression): string => source.text.slice(start, end);

const notAType = (text: string): PuppetError =>
  new PuppetError('bad-type', `The expression <${text}> is not a valid type specification`);

/** Reads a type such as `Array[String[1]]` from text. A name that nothing defines becomes a TypeReference. */
export function parseType(text: string, resolve?: TypeResolver): Type {
  const core = coreType(text);
  if (core && /^[A-Z]/.test(text)) return core;
  const { expression, diagnostics } = parseExpression(new SourceFile('', text), PUPPET_7_GRAMMAR);
  if (diagnostics.some(({ severity }) => severity === 'error')) throw notAType(text);
  return interpretType(expression, resolve);
}

/** Reads a type from syntax that may hold only literals and other types, as that of an alias must. */
export function interpretType(expression: Expression, resolve?: TypeResolver): Type {
  const type = interpretLiteral(expression, resolve);
  if (!isType(type)) throw notAType(textOf(expression));
  return type;
}

export function interpretLiteral(expression: Expression, resolve?: TypeResolver): Value {
  const inner = (part: Expression): Value => interpretLiteral(part, resolve);
  switch (expression.kind) {
    case 'undef':
      return null;
    case 'default':
      return DEFAULT;
    case 'boolean':
    case 'integer':
    case 'float':
    case 'string':
    case 'word':
      return expression.value;
    case 'heredoc':
      return inner(expression.body);
    case 'regex':
      return new PuppetRegexp(expression.pattern);
    case 'array':
      return expression.elements.map(inner);
    case 'hash':
      return new PuppetHash(expression.entries.map(({ key, value }) => [inner(key), inner(value)]));
    case 'unary':
      if (expression.operator === '-') return negate(inner(expression.operand));
      break;
    case 'type-name': {
      const name = expression.name.replace(/^::/, '');
      return coreType(name) ?? resolve?.(name) ?? new TypeReference(expression.name);
    }
    case 'access': {
      const base = inner(expression.target);
      if (!isType(base)) break;
      if (base.kind === 'TypeReference') return new TypeReference(textOf(expression));
      return parameterize(base, expression.keys.map(inner));
    }
  }
  throw notAType(textOf(expression));
}

/** For the fixed set of type expressions in Catwalk's own source; each is parsed once, when first needed. */
export const builtInType = oncePerKey((text: string): Type => parseType(text));
