import type { Value } from '../../values/value';
import type { CallContext } from '../context';
import { contextual, type Overload } from '../functions/declare';

/** An overload that needs the running compile and takes no lambda. */
export const inContext = (signature: string, run: (call: CallContext, ...args: never[]) => Value): Overload =>
  contextual(signature, ({ context }, ...args) => run(context, ...args));
