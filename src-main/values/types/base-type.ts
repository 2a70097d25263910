import { identityOf } from '../hash';
import { RichValue } from '../rich-value';
import type { Value } from '../value';
import type { Type } from './type';

export abstract class PuppetType extends RichValue {
  /** What tells this type from others of its kind. */
  protected abstract parts(): Value;

  identity(): string {
    return identityOf(this.parts());
  }
}

export const isType = (value: Value | undefined): value is Type => value instanceof PuppetType;

/** Bounds on a count of elements or characters; `max` may be `Infinity`. */
export interface Size {
  readonly min: number;
  readonly max: number;
}

export const sizeParts = (size: Size | null): Value => size && [size.min, size.max];
export const setParts = (members: readonly Value[]): Value => members.map(identityOf).sort();
