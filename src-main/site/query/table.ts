import type { SqlValue } from 'sql.js';
import type { Json } from '../../../src-shared/catalog';
import { writeJson } from '../../../src-shared/json';
import type { Entity, Row } from './entities';
import { valueIn, type Field } from './fields';
import { normalised, numberOf, sortKey } from './jsonb';

/** Undefined is SQL's NULL. */
export type Cell = string | number | boolean | undefined;

/** What SQL compares, orders and groups in place of a value. */
export function keyOf({ type, path }: Pick<Field, 'type' | 'path'>, json: Json | undefined): Cell {
  if (json === undefined) return undefined;
  if (path.length > 0) return sortKey(json);
  if (type === 'number') return numberOf(json);
  if (type === 'time') return Date.parse(String(json));
  return type === 'text' || type === 'boolean' ? (json as string | boolean) : sortKey(json);
}

/**
 * One use of an entity in a query. Its table has only the columns that the query asks for, each worked out from a
 * row as it is loaded. That is where PostgreSQL's JSON and regular expressions are done; SQLite does the rest.
 */
export class Table {
  /** The entity's fields that decide which rows come, and in which order. */
  readonly decisive = new Set<string>();
  /** Rows that cannot match need no loading: these are the only values that some fields may have. */
  readonly only = new Map<string, ReadonlySet<Json>>();
  /** Patterns for fields that no row has fitted so far. */
  readonly unmet = new Set<string>();
  /** In SQL. */
  condition = '1';
  private readonly columns: ((row: Row) => Cell)[] = [];

  constructor(
    readonly name: string,
    readonly entity: Entity,
  ) {}

  get definition(): string {
    return `${this.name} (${['unused', ...this.columns.map((_, index) => `c${index}`)].join(', ')})`;
  }

  get insertion(): string {
    return `INSERT INTO ${this.name} VALUES (0${', ?'.repeat(this.columns.length)})`;
  }

  /** Adds a column, and gives its name. */
  column(cellOf: (row: Row) => Cell): string {
    return `${this.name}.c${this.columns.push(cellOf) - 1}`;
  }

  key(field: Field): string {
    return this.column((row) => keyOf(field, valueIn(row, field)));
  }

  /** As JSON text. */
  output(field: Field): string {
    return this.column((row) => writeJson(normalised(valueIn(row, field) ?? null)));
  }

  allows(field: string | undefined, value: string): boolean {
    return this.only.get(field ?? '')?.has(value) ?? true;
  }

  cellsOf(row: Row): SqlValue[] {
    return this.columns.map((cellOf) => {
      const cell = cellOf(row);
      return typeof cell === 'boolean' ? Number(cell) : (cell ?? null);
    });
  }
}
