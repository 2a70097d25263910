import {
  ClassType,
  isArray,
  isHash,
  PuppetError,
  PuppetHash,
  puppetLiteral,
  ResourceType,
  rubyToS,
  WrapperType,
  type Value,
} from '../../values';
import { flatten, isReference, referenceText } from '../catalog/references';
import { addTags } from '../catalog/tags';
import type { CallContext } from '../context';
import { builtin, contextual } from '../functions/declare';

function createResources(
  call: CallContext,
  type: string,
  resources: PuppetHash,
  defaults = new PuppetHash(),
): Value {
  const { catalog } = call;
  const shared = catalog.attributesFrom(defaults);
  for (const [title, attributes] of resources) {
    if (!isHash(attributes)) {
      const message = `The attributes of ${puppetLiteral(title)} must be a Hash, not ${puppetLiteral(attributes)}.`;
      throw new PuppetError('bad-arguments', message);
    }
    const byName = new Map(
      [...shared, ...catalog.attributesFrom(attributes)].map((each) => [each.name, each]),
    );
    catalog.createResources(type, isArray(title) ? flatten(title) : [title], [...byName.values()]);
  }
  return null;
}

function realize({ catalog }: CallContext, ...wanted: Value[]): Value {
  const references = flatten(wanted).map((each) => (isReference(each) ? referenceText(each) : rubyToS(each)));
  catalog.realize(references);
  return null;
}

function isDefinedName({ variables, code }: CallContext, name: string): boolean {
  if (name.startsWith('$')) return variables.exists(name.slice(1));
  if (name === '' || name === 'main') return name === 'main';
  return code.hasResourceType(name) || code.hasClass(name);
}

function isDefined(call: CallContext, subject: Value): boolean {
  const { catalog, code } = call;
  if (typeof subject === 'string') return isDefinedName(call, subject);
  if (subject instanceof ClassType && subject.className !== null)
    return catalog.isDeclared(referenceText(subject));
  if (subject instanceof ResourceType && subject.typeName !== null) {
    if (subject.title !== null) return catalog.isDeclared(referenceText(subject));
    return code.hasResourceType(subject.typeName);
  }
  if (subject instanceof WrapperType && subject.kind === 'Type') {
    const { type } = subject;
    if (type instanceof ResourceType) return isDefined(call, type);
    if (type instanceof ClassType && type.className !== null) {
      return code.hasClass(type.className);
    }
  }
  throw new PuppetError(
    'bad-arguments',
    `'defined' expects a name, a variable's name or a reference, not ${puppetLiteral(subject)}.`,
  );
}

function isTagged({ catalog }: CallContext, ...tags: Value[]): boolean {
  return tags
    .map((tag) => rubyToS(tag).toLowerCase())
    .every((tag) => catalog.tags.has(tag) || catalog.isContainerTagged(tag));
}

export const RESOURCE_FUNCTIONS = [
  builtin('create_resources', 'Declares a resource for each entry of a hash of titles and attributes.', [
    contextual('(String $type, Hash $resources, Hash $defaults?) >> Undef', createResources),
  ]),
  builtin('realize', 'Puts virtual resources in the catalog, wherever and whenever they are declared.', [
    contextual('(Any $reference, Any *$more) >> Undef', realize),
  ]),
  builtin('defined', 'Whether any of these resources, variables, classes or types is known at this point.', [
    contextual('(Any $subject, Any *$more) >> Boolean', (call, ...subjects: Value[]) =>
      subjects.some((subject) => isDefined(call, subject)),
    ),
  ]),
  builtin('tag', 'Tags the current class or define, and so what it declares.', [
    contextual('(Any $tag, Any *$more) >> Undef', ({ container }, ...tags: Value[]) => {
      addTags(
        container.tags,
        tags.map((tag) => tag ?? ''),
      );
      return null;
    }),
  ]),
  builtin('tagged', 'Whether the current class or define, or the catalog so far, has all of these tags.', [
    contextual('(Any $tag, Any *$more) >> Boolean', isTagged),
  ]),
];
