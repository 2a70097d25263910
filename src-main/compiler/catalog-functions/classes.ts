import { PuppetError } from '../../values/error';
import { puppetLiteral } from '../../values/text';
import { ClassType, ResourceType } from '../../values/types/type';
import type { Value } from '../../values/value';
import { assignmentOf } from '../catalog/attributes';
import { includeClasses } from '../catalog/classes';
import { flatten } from '../catalog/references';
import type { MutableResource } from '../catalog/resource';
import type { CallContext } from '../context';
import { builtin, contextual } from '../functions/declare';

function classNameOf(value: Value): string {
  const isClassReference = value instanceof ResourceType && value.typeName === 'Class';
  const name = value instanceof ClassType ? value.className : isClassReference ? value.title : value;
  if (typeof name === 'string' && name !== '') return name;
  throw new PuppetError('bad-arguments', `${puppetLiteral(value)} is not the name of a class.`);
}

function include(
  call: CallContext,
  form: 'include' | 'contain' | 'require',
  classes: readonly Value[],
): MutableResource[] {
  const { evaluator, scope, span, argumentInputs: inputs } = call;
  return includeClasses(evaluator, scope, flatten(classes).map(classNameOf), { form, span, inputs });
}

const referencesTo = (classes: readonly MutableResource[]): Value =>
  classes.map(({ title }) => new ClassType(title));

function contain(call: CallContext, ...classes: Value[]): Value {
  const resources = include(call, 'contain', classes);
  for (const resource of resources)
    call.evaluator.catalog.contain(call.scope.resource, resource, 'contain', call.span);
  return referencesTo(resources);
}

function requireClasses(call: CallContext, ...classes: Value[]): Value {
  const { evaluator, scope, span, argumentInputs: inputs } = call;
  const own = referencesTo(include(call, 'require', classes));
  const previous = scope.resource.parameters.get('require');
  const value = flatten([previous?.value ?? null, own]).filter((reference) => reference !== null);
  const site = { source: scope.source, span, inputs, guard: evaluator.guard };
  scope.resource.set(
    assignmentOf('require', value, { cause: 'require-function', own, appends: true, previous, ...site }),
  );
  return own;
}

function search({ evaluator, scope, dialect }: CallContext, ...namespaces: string[]): Value {
  if (!dialect.relativeNames)
    throw new PuppetError('invalid-call', "search() went with Puppet 3. Write each class's full name.");
  evaluator.definitions.addNamespaces(scope.source, namespaces);
  return null;
}

const SIGNATURE = '(Any $class, Any *$more) >> Array[Type[Class]]';

export const CLASS_FUNCTIONS = [
  builtin('search', 'In Puppet 3, adds namespaces in which classes and defines are looked for.', [
    contextual('(String *$namespaces) >> Undef', search),
  ]),
  builtin('include', 'Declares classes unless they are declared already. It does not order them.', [
    contextual(SIGNATURE, (call, ...classes: Value[]) => referencesTo(include(call, 'include', classes))),
  ]),
  builtin('contain', 'Includes classes, and makes them begin and end within the current class or define.', [
    contextual(SIGNATURE, contain),
  ]),
  builtin('require', 'Includes classes, and orders them before the current class or define.', [
    contextual(SIGNATURE, requireClasses),
  ]),
];
