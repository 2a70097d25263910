/** A query's filter, in SQL. */
import type { Json } from '../../../src-shared/catalog';
import { writeJson } from '../../../src-shared/json';
import { comparison, COMPARISONS, listTest, nullTest, parameterComparison } from './comparisons';
import { entityNamed } from './entities';
import { Refusal, Unsupported } from './errors';
import { fieldOf, oddity, valueIn, type Field } from './fields';
import { isNumber, sortKey, textOf } from './jsonb';
import { operandsOf, operatorOf, subqueryShapeOf, type Shape } from './shape';
import { Table } from './table';

/** The tables of one query, and the SQL that chooses their rows. */
export class Selection {
  readonly tables: Table[] = [];

  /** The place of this word in SQL is where ties are broken, in one direction or the other. */
  static readonly DIRECTION = '/*direction*/';

  from({ entity, filter }: Shape): Table {
    const table = new Table(`t${this.tables.length}`, entity);
    this.tables.push(table);
    if (filter === undefined || (Array.isArray(filter) && filter.length === 0)) return table;
    table.condition = this.condition(table, filter, false);
    for (const field of ['certname', entity.partition ?? 'certname']) {
      const values = possibleValues(filter, field);
      if (values) table.only.set(field, new Set(values));
    }
    return table;
  }

  /** `ORDER BY` and what follows it. Rows that the query leaves in a tie go by `tieBreakers`. */
  paging(table: Table, { order, limit, offset }: Shape, tieBreakers: readonly string[]): string {
    const terms = order.map(({ field: name, isDescending }) => {
      const field = fieldOf(table.entity, name);
      if (field.path.length > 0) throw new Refusal(`it cannot order by the dotted field ${field.text}`);
      table.decisive.add(field.root);
      return `${table.key(field)} ${isDescending ? 'DESC NULLS FIRST' : 'NULLS LAST'}`;
    });
    terms.push(...tieBreakers.map((column) => `${column} ${Selection.DIRECTION}`));
    return `${terms.length > 0 ? `ORDER BY ${terms.join(', ')}` : ''} LIMIT ${limit ?? -1} OFFSET ${offset ?? 0}`;
  }

  private condition(table: Table, clause: Json, isNegated: boolean): string {
    const [operator, operands] = [operatorOf(clause), operandsOf(clause)];
    const [first = null, second = null] = operands;
    // Capitals are taken in some places and refused in others.
    if (Array.isArray(clause) && operator !== undefined && operator !== clause[0]) throw oddity(clause);
    if (operator === 'and' || operator === 'or') {
      if (operands.length === 0) throw new Refusal(`${operator} needs something to join`);
      if (operands.some((each) => each === null)) throw oddity(clause);
      const parts = operands.map((each) => this.condition(table, each, isNegated));
      return joined(parts, operator);
    }
    if (operator === 'not' && operands.length === 1) return `(NOT ${this.condition(table, first, true)})`;
    if (operator === 'subquery' && operands.length === 1) throw oddity(clause);
    if (operands.length === 2) {
      if (operator === 'subquery') return this.implicitSubquery(table, first, second);
      if (operator === 'null?') return nullTest(table, first, second !== false && second !== null);
      if (operator === 'in') return this.membership(table, first, second);
      if (operator !== undefined && COMPARISONS.includes(operator))
        return this.comparison(table, operator, first, second, isNegated);
    }
    throw new Refusal(`${writeJson(clause)} is not a condition`);
  }

  private comparison(table: Table, operator: string, field: Json, value: Json, isNegated: boolean): string {
    const [kind, name] = Array.isArray(field) ? field : [];
    if (operator === '=' && (field === 'node_state' || (kind === 'node' && name === 'active'))) {
      if (field === 'node_state' ? String(value).toLowerCase() === 'active' : value === true) return '1';
      throw new Unsupported('nodes that are no longer active');
    }
    if (kind === 'parameter' && typeof name === 'string')
      return parameterComparison(table, operator, name, value);
    if (kind === 'fact' && typeof name === 'string') {
      const fits = isNumber(value) ? operator !== '~' : operator === '=' || operator === '~';
      if (!fits || (typeof value === 'object' && !isNumber(value)))
        throw new Refusal(`the fact ${name} cannot be compared with ${writeJson(value)} by ${operator}`);
      return this.havingFact(table, name, [operator, 'value', value]);
    }
    if (kind === 'function' || (field === 'type' && value === 'any')) throw oddity([operator, field, value]);
    if (operator === '=' && value === null && !String(field).includes('.'))
      return nullTest(table, field, true);
    return comparison(table, operator, field, value, isNegated);
  }

  private havingFact(table: Table, name: string, test: Json): string {
    const selection = ['select_facts', ['and', ['=', 'name', name], test]];
    return this.membership(table, 'certname', ['extract', 'certname', selection]);
  }

  private implicitSubquery(table: Table, name: Json, filter: Json): string {
    const { name: inner } = entityNamed(name);
    const fields = table.entity.joins[inner];
    if (!fields)
      throw new Refusal(`${inner} is no implicit subquery of ${table.entity.name}. Use 'certname in'`);
    return this.membership(table, [...fields], ['from', inner, ['extract', [...fields], filter]]);
  }

  private membership(table: Table, names: Json, among: Json): string {
    if (operatorOf(among) === 'array') {
      const [values] = operandsOf(among);
      if (!Array.isArray(values)) throw new Refusal('array takes a list');
      if (!Array.isArray(names)) return listTest(table, names, values);
      if (names[0] !== 'fact') throw oddity(['in', names, among]);
      if (new Set(values.map((value) => typeof value)).size !== 1)
        throw new Refusal('the values of a fact must all be of one type');
      return this.havingFact(table, String(names[1]), ['in', 'value', among]);
    }
    const outer = [names].flat().map((name) => fieldOf(table.entity, name));
    const shape = subqueryShapeOf(among);
    if (shape.groups.length > 0 || !shape.projections.every((each) => typeof each === 'string'))
      throw oddity(among);
    const inner = this.from(shape);
    // PuppetDB passes over the fields that are too many.
    const fields = shape.projections.map((name) => fieldOf(inner.entity, name)).slice(0, outer.length);
    if (fields.length < outer.length)
      throw new Refusal(`the subquery of ${inner.entity.name} must name as many fields as stand before 'in'`);
    if ([...outer, ...fields].some(({ path }) => path.length > 0))
      throw new Refusal("a dotted field cannot be matched with a subquery by 'in'");
    for (const { root } of outer) table.decisive.add(root);
    for (const { root } of fields) inner.decisive.add(root);
    const columns = fields.map((field, index) => converted(inner, field, outer[index] ?? field));
    const subquery = `SELECT ${columns.join(', ')} FROM ${inner.name} WHERE ${inner.condition}`;
    return `(${outer.map((field) => table.key(field)).join(', ')}) IN (${subquery} ${this.paging(inner, shape, columns)})`;
  }
}

/** As a balanced tree, since SQLite limits the depth of an expression. */
function joined(parts: readonly string[], operator: string): string {
  if (parts.length < 2) return `(${parts.join('')})`;
  const half = Math.ceil(parts.length / 2);
  return `(${joined(parts.slice(0, half), operator)} ${operator} ${joined(parts.slice(half), operator)})`;
}

/** A subquery's field, as the key of the field that it is matched with. */
function converted(table: Table, field: Field, to: Field): string {
  if (field.type === to.type) return table.key(field);
  if (field.type === 'value' && to.type === 'text') return table.column((row) => textOf(valueIn(row, field)));
  if (field.type !== 'text' || to.type !== 'value')
    throw new Unsupported(`matching ${to.text} with ${field.text}`);
  return table.column((row) => {
    const text = valueIn(row, field);
    return text === undefined ? undefined : sortKey(text);
  });
}

/** Undefined where a filter lets the field have any value. */
function possibleValues(filter: Json, field: string): Json[] | undefined {
  const [operator, operands] = [operatorOf(filter), operandsOf(filter)];
  const [name, value = null] = operands;
  if (operator === 'and' || operator === 'or') {
    const each = operands.map((operand) => possibleValues(operand, field));
    if (operator === 'and') return each.find((values) => values !== undefined);
    return each.every((values) => values !== undefined) ? each.flat() : undefined;
  }
  if (operator === '=' && name === 'path' && field === 'name' && Array.isArray(value))
    return value.slice(0, 1);
  if (name !== field) return undefined;
  if (operator === '=') return [value];
  const isListed = operator === 'in' && operatorOf(value) === 'array';
  return isListed
    ? operandsOf(value).flatMap((values) => [values].flat().map((each) => textOf(each) ?? null))
    : undefined;
}
