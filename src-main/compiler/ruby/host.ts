import type { Host } from '../../ruby/sandbox/session';
import { malformed } from '../../ruby/sandbox/wire/marshal-reader';
import { newInstance } from '../../values/new/new';
import type { Bridge } from './bridge';
import { isFatal, rescuable } from './failures';

/** The compile as its interpreter sees it. */
export function hostFor(bridge: Bridge): Host {
  const { machine, environment } = bridge;
  return {
    files: machine,
    work: environment.work,
    now: () => environment.settings.now,
    seed: () => environment.settings.seed,
    answer: (question, fields) => bridge.answer(question, fields),
    rescuable,
    isFatal,
    isFrozen: (hash) => bridge.loans.isFrozen(hash),
    create(typeName, attributes) {
      const type = bridge.context.resolveType(typeName);
      if (!type) throw malformed('an unknown data type');
      return newInstance(type, [attributes]);
    },
  };
}
