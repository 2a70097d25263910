/** Questions from a type about the catalog that the agent has. */
import { malformed } from '../../../ruby/sandbox/wire/marshal-reader';
import { PuppetHash } from '../../../values/value';
import type { Answers, Bridge, RequestState } from '../bridge';
import { valuesOnAgent } from '../inspected-catalog';

function inspected({ state }: Bridge): NonNullable<RequestState['inspected']> {
  if (!state.inspected) throw malformed('a question out of turn');
  return state.inspected;
}

export const AGENT_ANSWERS: Answers = {
  'agent-find'(fields, bridge) {
    const catalog = inspected(bridge);
    const found = catalog.find(fields.string(), fields.string());
    return found ? [BigInt(catalog.positionOf(found)), found.type, found.title] : null;
  },
  /** Each type in the catalog, and whether it is a native one rather than a class or define. */
  'agent-types'(_fields, bridge) {
    const types = new Set(inspected(bridge).resources.map(({ type }) => type));
    const { context } = bridge;
    return new PuppetHash([...types].map((type) => [type, context.code.hasNativeType(type)]));
  },
  'agent-resources'(fields, bridge) {
    const wanted = new Set(fields.strings());
    const { resources } = inspected(bridge);
    return resources.flatMap(({ type, title }, position) =>
      wanted.has(type) ? [[BigInt(position), type, title]] : [],
    );
  },
  'agent-resource'(fields, bridge) {
    const resource = inspected(bridge).resources[Number(fields.integer())];
    if (!resource) throw malformed('an unknown resource');
    return [valuesOnAgent(resource), [...resource.tags]];
  },
};
