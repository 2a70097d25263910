import type { Place } from '../../../src-shared/diagnostic';
import type { Fields, RubyError } from '../../ruby/sandbox';
import type { Value } from '../../values';

/** A module's type, as one compile has loaded it into Ruby. */
export interface TypeCode {
  /** It has a `refresh` method. */
  readonly refreshable: boolean;
  /** It has title patterns of its own, which only Ruby can apply. */
  readonly parsesTitles: boolean;
  /** The same for all the types of one compile. */
  readonly interpreter: TypeInterpreter;
  request<T>(request: TypeRequest, read: (result: Value) => T): T;
  /** Whether the name is a native type's, rather than a class's or define's. */
  isNative(type: string): boolean;
}

export interface TypeInterpreter {
  /** Runs requests under a limit of their own. `round` tells them from those of other calls. */
  afterCompile<T>(requests: (round: bigint) => T): T;
  /** The diagnostic code of what kept Ruby from going on, and its place if that is in the codebase. */
  locate(error: RubyStop): {
    readonly code: 'unsupported' | 'ruby-syntax' | 'ruby-limit';
    readonly place: Place | undefined;
  };
}

/** An error that the type's code did not raise on purpose. */
interface RubyStop extends Pick<RubyError, 'frame'> {
  readonly reason: Exclude<RubyError['reason'], 'raised'>;
}

export interface TypeRequest {
  readonly message: readonly [name: string, ...fields: Value[]];
  /** Further questions that Ruby may ask until this request is answered. Each may be asked twice. */
  readonly answers: ReadonlyMap<string, (fields: Fields) => Value>;
  /** Collects what the code asks about the machine that it runs on. */
  readonly doubts: MachineQuestion[];
}

export interface MachineQuestion {
  readonly kind: string;
  readonly message: string;
}
