/** The outline of a query in PuppetDB's AST, whichever of its forms was used. */
import type { Json } from '../../../src-shared/catalog';
import { writeJson } from '../../../src-shared/json';
import { entityNamed, type Entity } from './entities';
import { Refusal } from './errors';
import { oddity } from './fields';

export interface Shape {
  readonly entity: Entity;
  /** Fields and functions. With none, every field. */
  readonly projections: readonly Json[];
  readonly filter: Json | undefined;
  readonly groups: readonly Json[];
  readonly order: readonly { readonly field: Json; readonly isDescending: boolean }[];
  readonly limit: number | undefined;
  readonly offset: number | undefined;
}

const PAGING = ['order_by', 'limit', 'offset'];

/** Operators may be in any case. */
export const operatorOf = (clause: Json | undefined): string | undefined =>
  Array.isArray(clause) && typeof clause[0] === 'string' ? clause[0].toLowerCase() : undefined;

export const operandsOf = (clause: Json | undefined): Json[] =>
  Array.isArray(clause) ? clause.slice(1) : [];

function pagingArgument(clauses: readonly Json[], name: string): Json | undefined {
  const [clause, again] = clauses.filter((each) => operatorOf(each) === name);
  const [argument] = operandsOf(clause);
  if (again) throw new Refusal(`it has ${name} twice`);
  if (clause && (argument ?? false) === false) throw new Refusal(`${name} lacks its argument`);
  return argument;
}

function countIn(clauses: readonly Json[], name: string): number | undefined {
  const count = pagingArgument(clauses, name);
  if (count === undefined) return undefined;
  if (typeof count !== 'number' || !Number.isInteger(count)) throw oddity([name, count]);
  if (count < (name === 'limit' ? 1 : 0)) throw new Refusal(`${name} cannot be ${count}`);
  return count;
}

function orderIn(clauses: readonly Json[]): Shape['order'] {
  const terms = pagingArgument(clauses, 'order_by') ?? [];
  if (!Array.isArray(terms)) throw new Refusal('order_by takes a list');
  return terms.map((term) => {
    const [field = null, direction = 'asc'] = [term].flat();
    if (direction !== 'asc' && direction !== 'desc') throw oddity(['order_by', terms]);
    return { field, isDescending: direction === 'desc' };
  });
}

function extraction(clause: Json | undefined): Pick<Shape, 'projections' | 'filter' | 'groups'> {
  if (operatorOf(clause) !== 'extract') return { projections: [], filter: clause, groups: [] };
  const [fields, ...rest] = operandsOf(clause);
  const grouping = operatorOf(rest.at(-1)) === 'group_by' ? rest.pop() : undefined;
  if (fields === undefined || rest.length > 1) throw oddity(clause ?? null);
  return { projections: [fields].flat(), filter: rest[0] ?? undefined, groups: operandsOf(grouping) };
}

/** `["from", entity, …]`. */
export function shapeOf(query: Json): Shape {
  if (!Array.isArray(query) || query[0] !== 'from' || typeof query[1] !== 'string')
    throw new Refusal('it must start with "from" and an entity');
  const clauses = query.slice(2);
  const stray = clauses.find((each) => !Array.isArray(each));
  if (stray !== undefined)
    throw stray === null ? oddity(query) : new Refusal(`${writeJson(stray)} is not a clause`);
  const isPaging = (clause: Json | undefined): boolean => PAGING.includes(operatorOf(clause) ?? '');
  const body = isPaging(clauses[0]) ? undefined : clauses.shift();
  if (!clauses.every(isPaging)) throw oddity(query);
  return {
    entity: entityNamed(query[1]),
    ...extraction(body),
    order: orderIn(clauses),
    limit: countIn(clauses, 'limit'),
    offset: countIn(clauses, 'offset'),
  };
}

/** What follows `in`: a `from`, or an `extract` over `select_ENTITY`. */
export function subqueryShapeOf(query: Json): Shape {
  if (operatorOf(query) === 'from') return shapeOf(['from', ...operandsOf(query)]);
  const [fields = null, selection] = operandsOf(query);
  const [, entity] = /^select_(.*)/.exec(operatorOf(selection) ?? '') ?? [];
  if (operatorOf(query) !== 'extract' || entity === undefined)
    throw new Refusal(`${writeJson(query)} is not a subquery`);
  return shapeOf(
    asInventoryQuery(entity, fields, operandsOf(selection)[0]) ?? [
      'from',
      entity,
      ['extract', fields, ...operandsOf(selection)],
    ],
  );
}

/** PuppetDB answers a test of one fact from `inventory`, where values of different types compare. */
function asInventoryQuery(entity: string, field: Json, filter: Json | undefined): Json | undefined {
  const [naming, testing, ...more] = operandsOf(filter);
  const [[nameField, name], [valueField, value = []]] = [operandsOf(naming), operandsOf(testing)];
  const isOneFact =
    entity === 'facts' &&
    (field === 'certname' || field === 'environment') &&
    operatorOf(filter) === 'and' &&
    more.length === 0 &&
    operatorOf(naming) === '=' &&
    nameField === 'name' &&
    valueField === 'value' &&
    !Array.isArray(value);
  if (!isOneFact) return undefined;
  return [
    'from',
    'inventory',
    ['extract', field, [operatorOf(testing) ?? '', `facts.${String(name)}`, value]],
  ];
}
