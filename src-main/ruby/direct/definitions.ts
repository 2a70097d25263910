/** Methods that a function or a template defines for itself. */
import * as Ruby from '@ruby/prism/src/nodes.js';
import { type Body, methodFrame, type OwnMethod, until } from './frame';
import { decline } from './objects';

interface Parameters {
  readonly required: readonly string[];
  readonly optional: readonly Ruby.OptionalParameterNode[];
  readonly rest: string | undefined;
}

type Parameter = Ruby.RequiredParameterNode | Ruby.OptionalParameterNode | Ruby.RestParameterNode;

const named = <Kind extends Parameter>(node: Ruby.Node, kind: new (...fields: never[]) => Kind): Kind =>
  node instanceof kind && node.name && !node.isRepeatedParameter() ? node : decline('unusual parameters');

export function parametersOf({ parameters }: Ruby.DefNode): Parameters {
  if (!parameters) return { required: [], optional: [], rest: undefined };
  const { requireds, optionals, rest, posts } = parameters;
  if (posts.length > 0) decline('unusual parameters');
  return {
    required: requireds.map((each) => named(each, Ruby.RequiredParameterNode).name),
    optional: optionals.map((each) => named(each, Ruby.OptionalParameterNode)),
    rest: (rest && named(rest, Ruby.RestParameterNode).name) ?? undefined,
  };
}

/** `body` is new, and this method's alone. */
export function methodOf(definition: Ruby.DefNode, body: Body): OwnMethod {
  const { required, optional, rest } = parametersOf(definition);
  const stores = [...required, ...optional.map(({ name }) => name)].map((name) => body.local(name).write);
  const storeRest = rest === undefined ? undefined : body.local(rest).write;
  const defaults = optional.map(({ value }) => body.later(value));
  const statements = body.later(definition.body);

  return (run, self, args) => {
    if (args.length < required.length || (!storeRest && args.length > stores.length))
      decline('the wrong number of arguments');
    const frame = methodFrame(run, self);
    storeRest?.(frame, run.own(args.slice(stores.length)));
    const code = until('return', () => {
      stores.forEach((store, index) => {
        const given = args[index];
        store(frame, given === undefined ? (defaults[index - required.length]?.(frame) ?? null) : given);
      });
      return statements(frame);
    });
    return run.deeper(code, frame);
  };
}
