import type { Host } from '../../ruby/session';
import { malformed } from '../../ruby/wire/marshal-reader';
import { newInstance } from '../../values/new/new';
import type { Bridge } from './bridge';
import { isFatal, rescuable } from './failures';

export const FROZEN_VARIABLES = ['facts', 'trusted', 'server_facts'];

/** The compile as its interpreter sees it. Whatever Ruby observes is noted in the exchange that is under way. */
export function hostFor(bridge: Bridge): Host {
  const { files, environment } = bridge;
  const observed =
    <T>(question: string, read: (path: string) => T) =>
    (path: string): T => {
      bridge.exchange.answer([question, path]);
      return read(path);
    };
  const unrepeatable = (value: number) => (): number => {
    bridge.exchange.forget();
    return value;
  };
  return {
    files: {
      kind: observed('kind', (path) => files.kind(path)),
      list: observed('listing', (path) => files.list(path)),
      readBytes: observed('content-id', (path) => files.readBytes(path)),
    },
    now: unrepeatable(environment.settings.now),
    seed: unrepeatable(environment.settings.seed),
    answer: (question, fields) => bridge.exchange.answer([question, ...fields.rest()]),
    rescuable,
    isFatal,
    isFrozen(hash) {
      const { variables } = bridge.context.evaluator.top;
      return (
        environment.dialect.structuredFacts &&
        FROZEN_VARIABLES.some((name) => variables.get(name)?.value === hash)
      );
    },
    create(typeName, attributes) {
      const type = bridge.context.resolveType(typeName);
      if (!type) throw malformed('an unknown data type');
      return newInstance(type, [attributes]);
    },
  };
}
