/** How the table of methods is written. */
import type { Value } from '../../../values';
import type { LastMatch } from '../patterns';
import type { Run } from '../run';

export type Block = (...args: Value[]) => Value;

/** What a method is given after its receiver and arguments. */
export interface Call {
  readonly run: Run;
  readonly place: LastMatch;
  readonly block: Block;
}

type Implementation = (self: never, ...rest: never[]) => Value;

/**
 * A key is the method's names, the classes that each argument may have, and `{}` if it takes a block:
 * `sub gsub(Regexp|String, String)`. `Any` takes all, and `*` makes one array of the remaining arguments.
 */
type Rows = Readonly<Record<string, Implementation>>;

export interface Methods {
  readonly reading?: Rows;
  /** The result is a new object, which the caller may change. */
  readonly making?: Rows;
  /** These change their receiver. */
  readonly changing?: Rows;
}

export interface Method {
  readonly classes: readonly string[];
  readonly names: readonly string[];
  readonly kind: keyof Methods;
  /** Undefined stands for `Any`. */
  readonly parameters: readonly (readonly string[] | undefined)[];
  readonly takesRest: boolean;
  readonly takesBlock: boolean;
  readonly implementation: (self: Value, ...rest: (Value | Call)[]) => Value;
}

const SIGNATURE = /^([^({]+)(?:\((.*)\))?(\{\})?$/;
const KINDS = ['reading', 'making', 'changing'] as const;

function declared(classes: readonly string[], kind: keyof Methods, rows: Rows = {}): Method[] {
  return Object.entries(rows).map(([signature, implementation]) => {
    const [, names = '', list, block] = SIGNATURE.exec(signature) ?? [];
    const written = list?.split(', ') ?? [];
    return {
      classes,
      names: names.split(' '),
      kind,
      parameters: written.flatMap((each) =>
        each === '*' ? [] : [each === 'Any' ? undefined : each.split('|')],
      ),
      takesRest: written.includes('*'),
      takesBlock: block !== undefined,
      implementation: implementation as Method['implementation'],
    };
  });
}

/** `classes` are names with blanks between them. */
export const methodsOf = (classes: string, methods: Methods): Method[] =>
  KINDS.flatMap((kind) => declared(classes.split(' '), kind, methods[kind]));
