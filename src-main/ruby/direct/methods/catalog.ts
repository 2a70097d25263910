/** Resources, as `resources/ruby/stand_in/resource.rb` has them. */
import { isArray, isType, type Value } from '../../../values';
import { admit, copied } from '../crossing';
import { decline, REFERENCE, Reference, RubyObject, toS } from '../objects';
import type { Run, Scope } from '../run';
import { type Call, type Method, methodsOf } from './declare';

/** One that is in the catalog, and so has parameters. */
const RESOURCE = 'Puppet::Parser::Resource';

const PLAIN_NAME = /^(?:::)?(\w+(?:::\w+)*)$/;

function capitalized(written: string): string {
  const name = PLAIN_NAME.exec(written)?.[1] ?? decline('an unusual name');
  return name.toLowerCase().replace(/(?<=^|:)[a-z]/g, (initial) => initial.toUpperCase());
}

function typeAndTitle(written: string, title: string | null): [string, string] {
  if (title === null) {
    const [, type = '', inBrackets = decline('no reference')] = /^([^[\]]+)\[(.+)\]$/s.exec(written) ?? [];
    return typeAndTitle(type, inBrackets);
  }
  const type = capitalized(written);
  if (type !== 'Class' && type !== 'Component') return [type, title];
  return ['Class', title === '' || title === 'main' ? 'main' : capitalized(title)];
}

function asReference(value: Value): Value {
  if (!isType(value)) return value;
  if (value.kind === 'Resource' && value.typeName !== null)
    return new Reference(...typeAndTitle(value.typeName, value.title ?? ''));
  if (value.kind === 'Class' && value.className !== null)
    return new Reference(...typeAndTitle('Class', value.className));
  return ['Resource', 'Class', 'CatalogEntry'].includes(value.kind) ? decline('an unusual reference') : value;
}

/** A copy in which each reference is a `Puppet::Resource`, as a parameter or an argument of a 3.x function is. */
export const withReferences = (value: Value, run: Run): Value =>
  copied(admit(value), asReference, (copy) => run.own(copy));

function resourceFrom(answer: Value): Reference {
  const [type, title] = isArray(answer) ? answer : [];
  return typeof type === 'string' && typeof title === 'string'
    ? new Reference(type, admit(title), RESOURCE)
    : decline('an odd answer');
}

function findResource(type: string | RubyObject, title: string | null, { run }: Call): Value {
  const found = run.ask('find-resource', ...typeAndTitle(typeof type === 'string' ? type : type.name, title));
  return found && resourceFrom(found);
}

/** Puppet gives a native type's class, or else the name. Here it is neither, and good only for finding a resource. */
function typeOrName(name: string, run: Run): Value {
  const found = PLAIN_NAME.test(name) && !name.includes(':') && run.ask('resource-type', name.toLowerCase());
  if (typeof found === 'string' && !run.withHost((host) => host.loadType(name.toLowerCase())))
    decline('a file that defines no type');
  return new RubyObject('TypeOrName', name);
}

const FINDING = {
  '(String)': (_: Value, reference: string, call: Call) => findResource(reference, null, call),
  '(String, NilClass)': (_: Value, reference: string, _title: null, call: Call) =>
    findResource(reference, null, call),
  '(String|TypeOrName, String)': (_: Value, type: string | RubyObject, title: string, call: Call) =>
    findResource(type, title, call),
};

const finding = (name: string): Record<string, (typeof FINDING)[keyof typeof FINDING]> =>
  Object.fromEntries(Object.entries(FINDING).map(([parameters, find]) => [name + parameters, find]));

export const catalogMethods = (): Method[] => [
  ...methodsOf('Scope', {
    reading: {
      ...finding('findresource'),
      catalog: () => new RubyObject('Catalog'),
      resource: ({ isTop }: Scope, { run }: Call) => resourceFrom(run.ask('container', isTop)),
    },
  }),
  ...methodsOf('Catalog', {
    reading: finding('resource'),
    making: {
      resources: (_: Value, { run }: Call) => [run.ask('resources')].flat().map(resourceFrom),
    },
  }),
  ...methodsOf(`${REFERENCE} ${RESOURCE}`, {
    reading: {
      type: (self: Reference) => self.type,
      title: (self: Reference) => self.title,
      'ref to_s inspect': (self: Reference) => self.name,
    },
  }),
  ...methodsOf(RESOURCE, {
    reading: {
      '[](String|Symbol)': ({ type, title }: Reference, name: Value, { run }: Call) =>
        toS(name) === 'title' ? title : withReferences(run.ask('parameter', type, title, toS(name)), run),
    },
  }),
  ...methodsOf(`${REFERENCE}.`, {
    making: {
      'type_and_title(String, String|NilClass)': (_: Value, type: string, title: string | null) =>
        typeAndTitle(type, title),
    },
  }),
  ...methodsOf('Puppet::Pops::Evaluator::Runtime3ResourceSupport.', {
    reading: {
      'find_resource_type_or_class(Scope, String)': (_: Value, _scope: Scope, name: string, { run }: Call) =>
        typeOrName(name, run),
    },
  }),
];
