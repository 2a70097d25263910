/** Questions about the catalog as it is being compiled. */
import { placeOf } from '../../../language';
import type { Fields } from '../../../ruby/sandbox';
import { PuppetError, PuppetHash } from '../../../values';
import { addTags } from '../../catalog/tags';
import { type Resource, valueOf } from '../../model';
import type { Answers, Bridge } from '../bridge';

function resourceIn(fields: Fields, { context }: Bridge): Resource {
  const [type, title] = [fields.string(), fields.string()];
  const resource = context.catalog.find(type, title);
  if (!resource) throw new PuppetError('ruby-error', `There is no ${type}[${title}].`);
  return resource;
}

export const CATALOG_ANSWERS: Answers = {
  classes: (_fields, { context }) => [...context.catalog.classes],
  'catalog-tags': (_fields, { context }) => [...context.catalog.tags],
  resources: (_fields, { context }) => context.catalog.resources.map(({ type, title }) => [type, title]),
  'find-resource'(fields, { context }) {
    const found = context.catalog.find(fields.string(), fields.optional('string') ?? '');
    return found ? [found.type, found.title] : null;
  },
  /** `name` also stands for the namevar of a type that has only one. */
  parameter(fields, bridge) {
    const [resource, name] = [resourceIn(fields, bridge), fields.string()];
    const keys = resource.nativeType?.keyAttributes;
    const namevar = name === 'name' && keys?.length === 1 ? keys[0] : undefined;
    return valueOf(resource, namevar ?? name) ?? valueOf(resource, name);
  },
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
};
