/** How evaluation got to a resource. */
import type { Place, Related } from '../../../src-shared/diagnostic';
import { shorten } from '../../../src-shared/wording';
import type { Branch, Declaration, DeclarationForm, Resource } from '../../compiler/model';
import { textOf } from '../../language';
import { at, quote, showValue } from './wording';

/** The resource, then each class, define or node that led to it, outwards. */
export function lineage(resource: Resource | undefined): Resource[] {
  const found = new Set<Resource>();
  for (let each = resource; each && !found.has(each); each = each.declaration.container) found.add(each);
  return [...found];
}

/** Its title where it has one, since one expression may declare many resources. */
function placeOfDeclaration({ syntax, span, exporter }: Declaration): Place {
  if (exporter) return { file: exporter.file, line: exporter.line };
  return at(syntax?.body.title ?? span);
}

/** For a resource that no line declares, that of the nearest container that has one. */
export function declaredAt(resource: Resource): Place {
  for (const { declaration } of lineage(resource)) {
    const place = placeOfDeclaration(declaration);
    if (place.line) return place;
  }
  return {};
}

/** Puppet's title for a node that a pattern matched is unreadable, so that one is shown as it was written. */
export function nameOf(container: Resource | undefined): string {
  if (!container || container.ref === 'Class[main]') return 'the main manifest';
  const syntax = container.definition?.syntax;
  if (syntax?.kind !== 'node' || !container.title.startsWith('__node_regexp__')) return container.ref;
  return `\`node ${syntax.matches.map(textOf).join(', ')}\``;
}

const VERBS: Readonly<Partial<Record<DeclarationForm, string>>> = {
  include: 'includes',
  contain: 'contains',
  require: 'requires',
  inherits: 'declares a subclass of',
};

export const verbOf = ({ form }: Declaration): string => VERBS[form] ?? 'declares';

export function describeDeclaration(resource: Resource, declaration = resource.declaration): Related {
  const { form, container, exporter } = declaration;
  const special: Partial<Record<DeclarationForm, string>> = {
    node: `${nameOf(resource)} is the definition that matches this node`,
    classifier: `the node's classification names ${resource.ref}`,
    import: `${exporter?.node} exports ${resource.ref}`,
    create_resources: `${nameOf(container)} declares ${resource.ref} with create_resources`,
    inherits: `${resource.ref} is the parent of a class that ${nameOf(container)} declares`,
    'built-in': `${resource.ref} is in every catalog`,
  };
  return {
    ...placeOfDeclaration(declaration),
    message: special[form] ?? `${nameOf(container)} ${verbOf(declaration)} ${resource.ref}`,
  };
}

export function describeBranch({ node, value }: Branch): Related {
  const tested = node.kind === 'if' ? node.condition : node.subject;
  return { ...at(tested), message: `${quote(tested)} is ${shorten(showValue(value), 80)}` };
}

function guardsOf(declaration: Declaration): Related[] {
  const guards: Related[] = [];
  for (let branch = declaration.guard; branch; branch = branch.guard) guards.unshift(describeBranch(branch));
  return guards;
}

/** From the outermost step down to the resource's own declaration, with the conditions that held. */
export function chainTo(resource: Resource): Related[] {
  return lineage(resource)
    .reverse()
    .filter((each) => each.declaration.form !== 'built-in' || each === resource)
    .flatMap((each) => [...guardsOf(each.declaration), describeDeclaration(each)]);
}

const LONGEST_CHAIN = 12;

/** Innermost first, as a stack trace reads. Runaway recursion is cut in the middle. */
export function reachedThrough(container: Resource | undefined, prefix = ''): Related[] {
  const steps = lineage(container)
    .filter(({ declaration: { form } }) => form !== 'built-in' && form !== 'node')
    .map((each) => describeDeclaration(each));
  const omitted = steps.length - LONGEST_CHAIN;
  if (omitted > 1) steps.splice(LONGEST_CHAIN / 2, omitted, { message: `… and ${omitted} more steps` });
  return steps.map((step) => ({ ...step, message: prefix + step.message, trail: true }));
}

/** Puppet names the line on which the resource's expression starts, which may be above its title. */
export function declarationLines(resource: Resource, message: string): Related[] {
  const title = declaredAt(resource);
  const { file, line, column } = at(resource.declaration.span);
  const opening: Related = {
    file,
    line,
    column,
    message: `the statement that declares ${resource.ref} starts here`,
    trail: true,
  };
  return [{ ...title, message }, ...(line !== undefined && line !== title.line ? [opening] : [])];
}

/** For a problem that is placed at one of the resource's attributes. */
export const whereDeclared = (resource: Resource): Related[] =>
  declarationLines(resource, `${resource.ref} is declared here`).map((each) => ({ ...each, trail: true }));
