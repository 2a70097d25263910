/** The base of every value that is neither a JavaScript primitive, an array nor a hash. */
export abstract class RichValue {
  abstract readonly kind: string;

  /** Among values of one kind, the same text exactly when two are the same hash key. */
  abstract identity(): string;
}

const serials = new WeakMap<object, number>();
// eslint-disable-next-line catwalk/module-state -- serials are only compared, and types outlive the compile that made them
let nextSerial = 0;

/** An identity for values that equal only themselves. */
export function serialOf(value: object): string {
  if (!serials.has(value)) serials.set(value, nextSerial++);
  return String(serials.get(value));
}
