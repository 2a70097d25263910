import { oncePerKey } from '../../src-shared/once';
import { PuppetError } from './error';
import { variantOf } from './types/core';
import { typeNameOf } from './types/infer';
import { isInstance } from './types/instance';
import { describeMismatch } from './types/mismatch';
import { builtInType } from './types/parse-type';
import { describeSize, fitsSize } from './types/size';
import type { Size, Type } from './types/type';
import type { Value } from './value';

export interface SignatureParameter {
  /** Without the `$`. */
  readonly name: string;
  /** As it stands in the signature, for signature help. */
  readonly label: string;
  readonly type: Type;
}

export interface Signature {
  readonly parameters: readonly SignatureParameter[];
  /** How many arguments it takes; the last parameter repeats. */
  readonly arity: Size;
  /** `arity` holds the numbers of arguments that the function is able to pass to the lambda. */
  readonly block: { readonly optional: boolean; readonly arity: Size } | null;
}

const PARAMETER = /\s*(.+?) (\*?)\$(\w+)(\??)(?:,|\))/gs;
const BLOCK = /&block(?:\((\d+)(?:,\s*(\d+))?\))?(\??)\)/;

/**
 * Reads `(String $a, Integer $b?, Any *$rest, &block(1,2)?) >> String`. A `?` marks what may be left out.
 * `&block(1,2)` is a lambda of one or two parameters, and `&block` any lambda.
 */
export const parseSignature = oncePerKey((text: string): Signature => {
  const parameters: SignatureParameter[] = [];
  const arity = { min: 0, max: 0 };
  for (const [label, type = '', rest, name = '', optional] of text.slice(1).matchAll(PARAMETER)) {
    parameters.push({ name, label: label.slice(0, -1).trim(), type: builtInType(type) });
    arity.max += rest ? Infinity : 1;
    if (!rest && !optional) arity.min++;
  }
  const [found, min, max = min, optional] = BLOCK.exec(text) ?? [];
  const blockArity = { min: Number(min ?? 0), max: Number(max ?? Infinity) };
  return {
    parameters,
    arity,
    block: found ? { optional: optional === '?', arity: blockArity } : null,
  };
});

/** A function written in Ruby brings its own `parsed` form, and its text is only shown. */
export interface Signed {
  readonly signature: string;
  readonly parsed?: Signature;
}

const signatureOf = (overload: Signed): Signature => overload.parsed ?? parseSignature(overload.signature);

const parameterAt = ({ parameters }: Signature, index: number): SignatureParameter | undefined =>
  parameters[index] ?? parameters.at(-1);

/** The position of the first argument of the wrong type, or -1. */
const firstMisfit = (signature: Signature, args: readonly Value[]): number =>
  args.findIndex((arg, index) => {
    const parameter = parameterAt(signature, index);
    return !parameter || !isInstance(parameter.type, arg);
  });

function takesBlock({ block }: Signature, lambda: Size | undefined): boolean {
  if (!block || !lambda) return lambda ? false : (block?.optional ?? true);
  return lambda.min <= block.arity.max && block.arity.min <= lambda.max;
}

/** The first overload that takes the arguments and, if there is one, a lambda of that arity. */
export function selectOverload<Overload extends Signed>(
  name: string,
  overloads: readonly Overload[],
  args: readonly Value[],
  lambda?: Size,
): Overload {
  const selected = overloads.find((overload) => {
    const signature = signatureOf(overload);
    return (
      fitsSize(signature.arity, args.length) &&
      takesBlock(signature, lambda) &&
      firstMisfit(signature, args) < 0
    );
  });
  if (selected) return selected;
  const { text, parameter } = describeProblem(overloads, args, lambda);
  throw new PuppetError({ code: 'bad-arguments', parameter }, `'${name}' ${text}`);
}

/** Blames the signatures that came closest. */
function describeProblem(
  overloads: readonly Signed[],
  args: readonly Value[],
  lambda: Size | undefined,
): { text: string; parameter?: string | undefined } {
  const signatures = overloads.map(signatureOf);
  const counted = signatures.filter(({ arity }) => fitsSize(arity, args.length));
  if (counted.length === 0) return { text: describeCount(overloads, args) };
  const typed = counted.filter((signature) => firstMisfit(signature, args) < 0);
  if (typed.length > 0) return { text: describeBlock(typed, lambda) };
  const position = Math.max(...counted.map((signature) => firstMisfit(signature, args)));
  const closest = counted
    .filter((signature) => firstMisfit(signature, args) === position)
    .flatMap((signature) => parameterAt(signature, position) ?? []);
  const names = new Set(closest.map(({ name }) => name));
  const parameter = names.size === 1 ? closest[0]?.name : undefined;
  const subject = parameter === undefined ? `argument ${position + 1}` : `parameter '${parameter}'`;
  const mismatch = describeMismatch(variantOf(closest.map(({ type }) => type)), args[position] ?? null);
  return { text: `${subject} ${mismatch}`, parameter };
}

const hull = (sizes: readonly Size[]): Size => ({
  min: Math.min(...sizes.map(({ min }) => min)),
  max: Math.max(...sizes.map(({ max }) => max)),
});

function counting(size: Size, noun: string): string {
  const text = size.max === 0 ? 'no' : describeSize(size);
  return `${text} ${noun}${/(?:^| )1$/.test(text) ? '' : 's'}`;
}

function describeCount(overloads: readonly Signed[], args: readonly Value[]): string {
  const arity = hull(overloads.map((overload) => signatureOf(overload).arity));
  if (!fitsSize(arity, args.length))
    return `expects ${counting(arity, 'argument')}, got ${args.length || 'none'}`;
  const texts = overloads.map(({ signature }) => signature);
  return `cannot take (${args.map(typeNameOf).join(', ')}). It takes one of:\n  ${texts.join('\n  ')}`;
}

function describeBlock(signatures: readonly Signature[], lambda: Size | undefined): string {
  const blocks = signatures.flatMap(({ block }) => block?.arity ?? []);
  if (!lambda) return 'expects a block, such as |$x| { ... }';
  if (blocks.length === 0) return 'does not expect a block';
  return `expects a block with ${counting(hull(blocks), 'parameter')}, got one with ${describeSize(lambda)}`;
}
