import type { Assignment } from '../model';
import { isRelationshipParameter, METAPARAMETERS } from '../resource-types';
import { assignmentOf } from './attributes';
import type { CatalogBuilder } from './catalog-builder';
import type { MutableResource } from './resource';

const INHERITED = [...METAPARAMETERS.keys()].filter((name) => !isRelationshipParameter(name));

const heldBy = ({ parameters }: MutableResource): Assignment[] =>
  INHERITED.map((name) => parameters.get(name)).filter(
    (given): given is Assignment => given !== undefined && given.value !== null,
  );

/**
 * Containers hand their tags, and metaparameters such as `noop`, to their members. Puppet starts this
 * walk at Class[main], so it misses any class that is in a stage but that nothing contains.
 */
export function passMetaparametersDown(catalog: CatalogBuilder): void {
  const reached = new Set([catalog.mainClass]);
  for (const container of reached) {
    const held = heldBy(container);
    for (const member of container.members ?? []) {
      for (const given of held) {
        const previous = member.parameters.get(given.name);
        if (previous && previous.value !== null) continue;
        const { source, span } = given;
        member.set(
          assignmentOf(given.name, given.value, {
            cause: 'inherited',
            source,
            span,
            inputs: [given],
            previous,
          }),
        );
      }
      member.takeTagsOf(container);
      if (member.definition) reached.add(member);
    }
  }
}
