import { ClassType, PuppetError, puppetLiteral, ResourceType, type Value } from '../../values';
import { flatten } from '../catalog/references';
import type { CallContext } from '../context';
import { builtin, contextual, type Overload } from '../functions/declare';

function classNameOf(value: Value): string {
  const isClassReference = value instanceof ResourceType && value.typeName === 'Class';
  const name = value instanceof ClassType ? value.className : isClassReference ? value.title : value;
  if (typeof name === 'string' && name !== '') return name;
  throw new PuppetError('bad-arguments', `${puppetLiteral(value)} is not the name of a class.`);
}

const including = (form: 'include' | 'contain' | 'require'): Overload =>
  contextual('(Any $class, Any *$more) >> Array[Type[Class]]', ({ catalog }, ...classes: Value[]) =>
    catalog.includeClasses(form, flatten(classes).map(classNameOf)),
  );

function search({ code, dialect }: CallContext, ...namespaces: string[]): Value {
  if (!dialect.relativeNames)
    throw new PuppetError('invalid-call', "search() went with Puppet 3. Write each class's full name.");
  code.addNamespaces(namespaces);
  return null;
}

export const CLASS_FUNCTIONS = [
  builtin('search', 'In Puppet 3, adds namespaces in which classes and defines are looked for.', [
    contextual('(String *$namespaces) >> Undef', search),
  ]),
  builtin('include', 'Declares classes unless they are declared already. It does not order them.', [
    including('include'),
  ]),
  builtin('contain', 'Includes classes, and makes them begin and end within the current class or define.', [
    including('contain'),
  ]),
  builtin('require', 'Includes classes, and orders them before the current class or define.', [
    including('require'),
  ]),
];
