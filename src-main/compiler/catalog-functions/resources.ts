import { PuppetError } from '../../values/error';
import { puppetLiteral, rubyToS } from '../../values/text';
import { ClassType, ResourceType, WrapperType } from '../../values/types/type';
import { isArray, isHash, PuppetHash, type Value } from '../../values/value';
import { assignmentOf } from '../catalog/attributes';
import { declareBatch } from '../catalog/declarations';
import { flatten, isReference, referenceText } from '../catalog/references';
import { addTags } from '../catalog/tags';
import type { CallContext } from '../context';
import { variableExists } from '../evaluation/variables';
import { builtin, contextual } from '../functions/declare';
import type { Assignment } from '../model';

function createResources(
  call: CallContext,
  type: string,
  resources: PuppetHash,
  defaults = new PuppetHash(),
): Value {
  const { evaluator, scope, span, argumentInputs: inputs } = call;
  const { guard } = evaluator;
  const { source, resource: container } = scope;
  const assignmentsOf = (attributes: PuppetHash): [string, Assignment][] =>
    attributes
      .entries()
      .map(([name, value]) =>
        assignmentOf(rubyToS(name), value, { cause: 'declaration', source, span, inputs, guard }),
      )
      .map((assignment) => [assignment.name, assignment]);

  const shared = assignmentsOf(defaults);
  for (const [title, attributes] of resources) {
    if (!isHash(attributes)) {
      const message = `The attributes of ${puppetLiteral(title)} must be a Hash, not ${puppetLiteral(attributes)}.`;
      throw new PuppetError('bad-arguments', message);
    }
    declareBatch(evaluator, scope, {
      typeName: type.replace(/^@@?/, ''),
      form: type.startsWith('@@') ? 'exported' : type.startsWith('@') ? 'virtual' : 'regular',
      titles: isArray(title) ? flatten(title) : [title],
      assignments: [...new Map([...shared, ...assignmentsOf(attributes)]).values()],
      declaration: { form: 'create_resources', span, container, source, inputs, guard },
    });
  }
  return null;
}

function realize({ evaluator, scope, span }: CallContext, ...wanted: Value[]): Value {
  const references = flatten(wanted).map((each) => (isReference(each) ? referenceText(each) : rubyToS(each)));
  evaluator.collectors.realize(references, scope, span);
  return null;
}

function isDeclared({ evaluator, span, container }: CallContext, ref: string): boolean {
  if (evaluator.catalog.findReference(ref)) return true;
  evaluator.history.failedGuards.push({ ref, span, container });
  return false;
}

function isDefinedName({ evaluator, scope, span }: CallContext, name: string): boolean {
  if (name.startsWith('$')) return variableExists(evaluator, scope, name.slice(1), span);
  if (name === '' || name === 'main') return name === 'main';
  return !!(
    evaluator.findDeclarableType(name, scope, span) ?? evaluator.definitions.findClass(name, scope.source)
  );
}

function isDefined(call: CallContext, subject: Value): boolean {
  const { evaluator, scope, span } = call;
  if (typeof subject === 'string') return isDefinedName(call, subject);
  if (subject instanceof ClassType && subject.className !== null)
    return isDeclared(call, referenceText(subject));
  if (subject instanceof ResourceType && subject.typeName !== null) {
    if (subject.title !== null) return isDeclared(call, referenceText(subject));
    return !!evaluator.findDeclarableType(subject.typeName, scope, span);
  }
  if (subject instanceof WrapperType && subject.kind === 'Type') {
    const { type } = subject;
    if (type instanceof ResourceType) return isDefined(call, type);
    if (type instanceof ClassType && type.className !== null) {
      return !!evaluator.definitions.findClass(type.className, scope.source);
    }
  }
  throw new PuppetError(
    'bad-arguments',
    `'defined' expects a name, a variable's name or a reference, not ${puppetLiteral(subject)}.`,
  );
}

function isTagged({ evaluator, scope }: CallContext, ...tags: Value[]): boolean {
  return tags
    .map((tag) => rubyToS(tag).toLowerCase())
    .every((tag) => evaluator.catalog.tags.has(tag) || scope.resource.isTagged(tag));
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
    contextual('(Any $tag, Any *$more) >> Undef', ({ scope }, ...tags: Value[]) => {
      addTags(
        scope.resource.tags,
        tags.map((tag) => tag ?? ''),
      );
      return null;
    }),
  ]),
  builtin('tagged', 'Whether the current class or define, or the catalog so far, has all of these tags.', [
    contextual('(Any $tag, Any *$more) >> Boolean', isTagged),
  ]),
];
