/** A test of one field, in SQL. As in PostgreSQL it may be NULL, and then neither it nor its negation holds. */
import type { Json } from '../../../src-shared/catalog';
import { writeJson } from '../../../src-shared/json';
import { isObject } from '../../../src-shared/settings';
import type { Row } from './entities';
import { Refusal, Unsupported } from './errors';
import { fieldOf, hasIndex, oddity, valueIn, type Field } from './fields';
import { contains, descendants, isNumber, sortKey, textOf, valueAt, valueAtText, type Step } from './jsonb';
import { regexOf } from './regex';
import { keyOf, type Cell, type Table } from './table';

export const COMPARISONS = ['=', '<', '<=', '>', '>=', '~', '~>'];

const ISO_TIME = /^\d{4}-\d\d-\d\d(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[-+]\d\d:?\d\d))?$/;

export function sqlLiteral(cell: Cell): string {
  if (typeof cell === 'string') return `CAST(x'${Buffer.from(cell).toString('hex')}' AS TEXT)`;
  return cell === undefined ? 'NULL' : String(Number(cell));
}

const mismatch = (operator: string, { text }: Field, value: Json): Refusal =>
  new Refusal(`${text} cannot be compared with ${writeJson(value)} by ${operator}`);

const isStep = (json: Json): json is Step => typeof json === 'string' || Number.isInteger(json);

function matcherOf(field: Field, pattern: Json): (text: string | undefined) => boolean | undefined {
  if (typeof pattern !== 'string') throw mismatch('~', field, pattern);
  const regex = regexOf(pattern);
  return (text) => (text === undefined ? undefined : regex.test(text));
}

function testedField(table: Table, name: Json | undefined): Field {
  const field = fieldOf(table.entity, name);
  table.decisive.add(field.root);
  return field;
}

export function comparison(
  table: Table,
  operator: string,
  name: Json,
  value: Json,
  isNegated: boolean,
): string {
  if (value === null) throw new Refusal(`null cannot be compared with by ${operator}`);
  const isNested = isObject(value) || (Array.isArray(value) && !value.every(isStep));
  if (isNested && (operator !== '=' || !String(name).includes('.'))) throw oddity([operator, name, value]);
  if (name === 'tag' && table.entity.name === 'resources')
    return comparison(table, operator, 'tags', textOf(value)?.toLowerCase() ?? '', isNegated);
  const field = testedField(table, name);
  if (operator === '~>' && field.type !== 'path') throw mismatch(operator, field, value);
  if (field.isPattern && (isNegated || field.root === 'parameters')) throw oddity([operator, name, value]);
  switch (field.type) {
    case 'document':
      if (field.path.length === 0) throw oddity([operator, name, value]);
      return field.isPattern
        ? ofPattern(table, operator, field, value)
        : ofDotted(table, operator, field, value);
    case 'value':
      return ofValue(table, operator, field, value);
    case 'path':
      return ofPath(table, operator, field, value);
    case 'tags':
      return ofTags(table, operator, field, value);
    default:
      return ofColumn(table, operator, field, value);
  }
}

function ofColumn(table: Table, operator: string, field: Field, value: Json): string {
  const { type } = field;
  if (type === 'text' && operator === '~') {
    const matches = matcherOf(field, value);
    return table.column((row) => matches(textOf(valueIn(row, field))) ?? false);
  }
  if (Array.isArray(value)) throw oddity([operator, field.text, value]);
  const isOrdered = operator !== '~' && field.root !== 'deactivated';
  const fits =
    type === 'time'
      ? isOrdered && typeof value === 'string' && /^\d/.test(value)
      : type === 'number'
        ? isOrdered && isNumber(value)
        : operator === '=' && typeof value === (type === 'text' ? 'string' : 'boolean');
  if (!fits) throw mismatch(operator, field, value);
  const key = keyOf(field, value);
  if (type === 'time' && (!ISO_TIME.test(String(value)) || Number.isNaN(key)))
    throw new Unsupported(`the time ${writeJson(value)}`);
  return `${table.key(field)} ${operator} ${sqlLiteral(key)}`;
}

function ofTags(table: Table, operator: string, field: Field, value: Json): string {
  if (operator !== '=' && operator !== '~') throw mismatch(operator, field, value);
  if (Array.isArray(value)) throw oddity([operator, field.text, value]);
  const fits = operator === '~' ? matcherOf(field, value) : (tag: string): boolean => tag === textOf(value);
  return table.column((row) => (valueIn(row, field) as string[]).some(fits));
}

function ofValue(table: Table, operator: string, field: Field, value: Json): string {
  if (operator === '~') {
    const matches = matcherOf(field, value);
    return table.column((row) => matches(textOf(valueIn(row, field))));
  }
  const test = `${table.key(field)} ${operator} ${sqlLiteral(sortKey(value))}`;
  if (operator === '=') return test;
  if (!isNumber(value)) throw mismatch(operator, field, value);
  return `(${table.column((row) => isNumber(valueIn(row, field)))} AND ${test})`;
}

function ofPath(table: Table, operator: string, field: Field, value: Json): string {
  if (!Array.isArray(value) || (operator !== '=' && operator !== '~>'))
    throw mismatch(operator, field, value);
  if (operator === '=') return `${table.key(field)} = ${sqlLiteral(sortKey(value))}`;
  const tests = value.map((pattern) => {
    const matches = matcherOf(field, String(pattern));
    // Digits in a string fit only a key, and a number only an index.
    const type = /^\d+$/.test(String(pattern)) ? typeof pattern : undefined;
    return (step: Step | undefined) => (type === undefined || typeof step === type) && matches(String(step));
  });
  return table.column((row) => {
    const path = valueIn(row, field) as Step[];
    return path.length === tests.length && tests.every((fits, index) => fits(path[index]));
  });
}

/** `trusted.x` is looked for as `facts.trusted.x`. */
const amongFacts = (field: Field): Field =>
  field.root === 'trusted' ? { ...field, root: 'facts', path: ['trusted', ...field.path] } : field;

function ofDotted(table: Table, operator: string, given: Field, value: Json): string {
  const field = amongFacts(given);
  const { root, path } = field;
  if (operator === '=' && !hasIndex(field)) {
    if (!path.some((step) => /^\d+$/.test(String(step))))
      return table.column((row) => contains(valueIn(row, field), value));
    const key = table.column(({ fields }) => keyOf(field, valueAtText(fields[root], path)));
    return `${key} = ${sqlLiteral(sortKey(value))}`;
  }
  const matches = operator === '~' ? matcherOf(field, value) : undefined;
  const test = matches
    ? table.column((row) => matches(textOf(valueIn(row, field))))
    : `${table.key(field)} ${operator} ${sqlLiteral(sortKey(value))}`;
  // PuppetDB puts no parentheses around these two, so a negation covers only the first.
  return `${test} AND ${table.column(({ fields }) => valueAt(fields[root], path.slice(0, 1)) !== undefined)}`;
}

/** PuppetDB joins the steps into one expression, and searches each path for it. */
function ofPattern(table: Table, operator: string, given: Field, value: Json): string {
  if (operator !== '=' && operator !== '~') throw oddity([operator, given.text, value]);
  const wanted = regexOf(amongFacts(given).path.join('#~'));
  const matches = operator === '~' ? matcherOf(given, value) : undefined;
  // It fails if no node has such a path.
  table.unmet.add(given.text);
  const fits = ([path, found]: [Step[], Json]): boolean | undefined => {
    if (!wanted.test(path.join('#~'))) return false;
    table.unmet.delete(given.text);
    if (!matches) return contains(found, value);
    return path.every((step) => typeof step === 'string') && matches(textOf(found));
  };
  return table.column(({ fields }) => [...descendants(fields.facts ?? null)].some(fits));
}

/** `["parameter", name]`. By `~`, the name is a pattern too, and the value's pattern is in quotes like the JSON that it meets. */
export function parameterComparison(table: Table, operator: string, name: string, value: Json): string {
  if (table.entity.name !== 'resources' || (operator !== '=' && operator !== '~'))
    throw new Refusal(`the parameter ${name} of ${table.entity.name} cannot be tested by ${operator}`);
  const parametersOf = ({ fields }: Row): [string, Json][] => Object.entries(fields.parameters ?? {});
  if (operator === '=')
    return table.column((row) =>
      parametersOf(row).some(([each, held]) => each === name && sortKey(held) === sortKey(value)),
    );
  const [names, values] = [regexOf(name), regexOf(writeJson(value))];
  return table.column((row) =>
    parametersOf(row).some(([each, held]) => names.test(each) && values.test(writeJson(held))),
  );
}

export function nullTest(table: Table, name: Json, isNull: boolean): string {
  if (name === 'tag') throw oddity(['null?', name, isNull]);
  const field = testedField(table, name);
  if (field.isPattern || hasIndex(field)) throw oddity(['null?', name, isNull]);
  const isJson = field.type === 'document' || field.type === 'value';
  return table.column((row) => {
    const value = valueIn(row, field);
    // What is not there is neither null nor not null.
    return isJson && value === undefined ? undefined : ((value ?? null) === null) === isNull;
  });
}

export function listTest(table: Table, name: Json, values: Json[]): string {
  if (name === 'tag') throw new Refusal('tag cannot be tested by in');
  const field = testedField(table, name);
  if (field.type === 'time' || field.type === 'document') throw oddity(['in', name, ['array', values]]);
  if (!['text', 'value', 'path'].includes(field.type)) throw mismatch('in', field, values);
  const keys = values.map((value) => (field.type === 'text' ? textOf(value) : sortKey(value)));
  return `${table.key(field)} IN (${keys.map(sqlLiteral).join(', ')})`;
}
