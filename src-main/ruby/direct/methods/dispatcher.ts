/** A 4.x function as `self`, and the way from there to its dispatcher, which stdlib's overrides of `call` take. */
import type { Value } from '../../../values';
import { Instance, type OwnMethod } from '../frame';
import { decline, RubyObject } from '../objects';
import { type Run, Scope } from '../run';
import { type Call, type Method, methodsOf } from './declare';

export interface Dispatch {
  readonly method: string;
  /** The places among the arguments at which `scope_param` asks for the scope. */
  readonly scopePositions: readonly number[];
}

export class FunctionObject extends Instance {
  constructor(
    methods: Map<string, OwnMethod>,
    private readonly dispatches: readonly Dispatch[],
  ) {
    super('Function', methods);
  }

  /** `choice` is the position of the dispatch that takes the arguments. */
  invoke(run: Run, choice: Value, scope: Scope, args: readonly Value[]): Value {
    const { method, scopePositions } = this.dispatches[Number(choice)] ?? decline('an unknown dispatch');
    const woven = scopePositions.reduceRight((all, position) => all.toSpliced(position, 0, scope), args);
    return (this.methods.get(method) ?? decline(`the method ${method}`))(run, this, woven);
  }
}

export const dispatcherMethods = (): Method[] => [
  ...methodsOf('Function', { reading: { class: () => new RubyObject('FunctionClass') } }),
  ...methodsOf('FunctionClass', { reading: { dispatcher: () => new RubyObject('Dispatcher') } }),
  ...methodsOf('Dispatcher', {
    reading: {
      'dispatch(Function, Scope, Array)': (
        _: Value,
        self: FunctionObject,
        scope: Scope,
        args: readonly Value[],
        { run }: Call,
      ) => {
        const shown = args.map((each) => (each instanceof Scope ? 'the scope' : each));
        return self.invoke(run, run.ask('choose-dispatch', run.export(shown)), scope, args);
      },
    },
  }),
];
