/** Why a resource that something refers to is not in the catalog. */
import { distance } from 'fastest-levenshtein';
import { refOf } from '../../../src-shared/catalog';
import type { Ref, Related } from '../../../src-shared/diagnostic';
import { isInCatalog, type Resource, valueOf } from '../../compiler/model';
import type { Evidence } from '../finding';
import type { Absence } from './absence-kinds';
import { declaredAt, describeBranch, nameOf } from './chain';
import { findInUnusedClass, findInUntakenBranch, type Wanted } from './dormant-code';
import { sourcesOf } from './sources';
import { at } from './wording';

/** Each search reads through the catalog and the manifests. */
const MOST_SEARCHES = 100;

const searches = new WeakMap<Evidence, Map<string, Absence>>();

export function findAbsence(wanted: Wanted, evidence: Evidence): Absence {
  const done = searches.get(evidence) ?? new Map<string, Absence>();
  searches.set(evidence, done);
  const key = refOf(wanted);
  if (!done.has(key) && done.size < MOST_SEARCHES) done.set(key, search(wanted, evidence));
  return done.get(key) ?? { kind: 'not-examined' };
}

function search(wanted: Wanted, evidence: Evidence): Absence {
  const { compilation } = evidence;
  const known = compilation.find(wanted.type, wanted.title);
  if (known?.virtual) return { kind: 'virtual', resource: known };
  const ofType = compilation.resources.filter(
    (each) => isInCatalog(each) && each.type.toLowerCase() === wanted.type.toLowerCase(),
  );
  return (
    byAttribute(wanted, ofType) ??
    findInUntakenBranch(wanted, compilation) ??
    findInUnusedClass(wanted, evidence) ??
    byNearTitle(wanted, ofType) ?? { kind: 'unmanaged' }
  );
}

function byAttribute({ title }: Wanted, resources: readonly Resource[]): Absence | undefined {
  for (const resource of resources) {
    const attribute = ['name', 'command', 'path'].find((name) => valueOf(resource, name) === title);
    if (attribute) return { kind: 'not-its-title', resource, attribute };
  }
  return undefined;
}

const loosely = (title: string): string => title.toLowerCase().replace(/[-_\s/.:]+/g, '');

/** Titles that differ only in their digits, such as `php7` and `php8`, are meant to differ. */
const withoutDigits = (title: string): string => title.replace(/\d+/g, '');

function byNearTitle({ title }: Wanted, resources: readonly Resource[]): Absence | undefined {
  const wanted = loosely(title);
  const lastPart = loosely(title.split(/\/|::/).at(-1) ?? '');
  let best: Resource | undefined;
  let limit = Math.min(3, Math.floor((lastPart.length + 1) / 3));
  for (const resource of resources) {
    const candidate = loosely(resource.title);
    if (Math.abs(candidate.length - wanted.length) > limit) continue;
    const gap = distance(wanted, candidate);
    if (gap > limit || (gap > 0 && withoutDigits(candidate) === withoutDigits(wanted))) continue;
    [best, limit] = [resource, gap - 1];
  }
  return best && { kind: 'near-title', resource: best };
}

export function describeAbsence(reference: Ref, absence: Absence): { notes: string[]; related: Related[] } {
  const declared = (resource: Resource): Related[] => [
    { ...declaredAt(resource), message: `${resource.ref} is declared here` },
  ];
  switch (absence.kind) {
    case 'virtual': {
      const how = absence.resource.exported
        ? 'exported, and this node does not collect it'
        : 'virtual, and nothing realizes it';
      return {
        notes: [`${reference} is declared as ${how}. Referring to it does not.`],
        related: declared(absence.resource),
      };
    }
    case 'not-its-title': {
      const { resource, attribute } = absence;
      const note = `That is the ${attribute} of ${resource.ref}. The agent finds this resource only by its title or an alias.`;
      return { notes: [note], related: declared(resource) };
    }
    case 'near-title':
      return { notes: [`Did you mean ${absence.resource.ref}?`], related: declared(absence.resource) };
    case 'false-condition': {
      const condition = describeBranch(absence.branch);
      return {
        notes: [
          `${nameOf(absence.branch.container)} would declare ${reference}, but that code did not run, because ${condition.message}.`,
        ],
        related: [
          { ...at(absence.declaration), message: 'this did not run' },
          condition,
          ...sourcesOf(absence.branch.inputs),
        ],
      };
    }
    case 'class-not-included': {
      const what = reference.startsWith('Class[')
        ? `Class ${absence.className} exists`
        : `Class ${absence.className} declares ${reference}`;
      return {
        notes: [`${what}, but this node does not include it. A relationship does not include anything.`],
        related: [
          { ...at(absence.declaration), message: `in class ${absence.className}, which is not included` },
        ],
      };
    }
    case 'not-examined':
      return { notes: [], related: [] };
    case 'unmanaged':
      return { notes: [`Nothing that this node runs declares ${reference}.`], related: [] };
  }
}
