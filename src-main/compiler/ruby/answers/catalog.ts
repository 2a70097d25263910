/** Questions about the catalog: as it is being compiled, and as the agent has it. */
import { placeOf } from '../../../language/span';
import type { Fields } from '../../../ruby/wire/fields';
import { malformed } from '../../../ruby/wire/marshal-reader';
import { PuppetError } from '../../../values/error';
import { PuppetHash } from '../../../values/value';
import { addTags } from '../../catalog/tags';
import { type Resource, valueOf } from '../../model';
import type { AgentCatalog } from '../../resource-types';
import { onAgent } from '../agent';
import type { Answer, Bridge } from '../bridge';

function resourceIn(fields: Fields, { context }: Bridge): Resource {
  const [type, title] = [fields.string(), fields.string()];
  const resource = context.findResource(type, title);
  if (!resource) throw new PuppetError('ruby-error', `There is no ${type}[${title}].`);
  return resource;
}

function agentCatalog({ errand }: Bridge): AgentCatalog {
  if (!errand.catalog) throw malformed('a question out of turn');
  return errand.catalog;
}

export const CATALOG_ANSWERS: Readonly<Record<string, Answer>> = {
  classes: (_fields, { context }) => context.classes(),
  'catalog-tags': (_fields, { context }) => [...context.catalogTags()],
  resources: (_fields, { context }) => context.resources().map(({ type, title }) => [type, title]),
  'find-resource'(fields, { context }) {
    const found = context.findResource(fields.string(), fields.optional('string') ?? '');
    return found ? [found.type, found.title] : null;
  },
  parameter: (fields, bridge) => valueOf(resourceIn(fields, bridge), fields.string()),
  resource(fields, bridge) {
    const { parameters, tags, virtual, exported, declaration } = resourceIn(fields, bridge);
    const place = declaration.span && placeOf(declaration.span);
    return PuppetHash.of({
      parameters: new PuppetHash([...parameters].map(([name, { value }]) => [name, value])),
      tags: [...tags],
      virtual,
      exported,
      file: place ? bridge.files.serverPath(place.file) : null,
      line: place ? BigInt(place.line) : null,
    });
  },
  tag(fields, bridge) {
    addTags(resourceIn(fields, bridge).tags, fields.value());
    return null;
  },

  'agent-resources': (_fields, bridge) =>
    agentCatalog(bridge).resources.map(({ type, title }) => [type, title]),
  'agent-find'(fields, bridge) {
    const catalog = agentCatalog(bridge);
    const found = catalog.find(fields.string(), fields.string());
    return found ? [BigInt(catalog.resources.indexOf(found)), found.type, found.title] : null;
  },
  'agent-resource'(fields, bridge) {
    const resource = agentCatalog(bridge).resources[Number(fields.integer())];
    if (!resource) throw malformed('an unknown resource');
    const parameters = new PuppetHash(
      [...resource.parameters].map(([name, value]) => [name, onAgent(value)]),
    );
    return [parameters, [...resource.tags]];
  },
};
