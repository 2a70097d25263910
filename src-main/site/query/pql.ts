/** Reads the Puppet Query Language into PuppetDB's AST. It is as strict about white space as PuppetDB is. */
import type { Json } from '../../../src-shared/catalog';
import { readJson } from '../../../src-shared/json';
import { attempt } from '../../storage/disk-errors';
import { Refusal } from './errors';
import { Scanner } from './scanner';

const ENTITY =
  /(fact_(contents|paths)|facts(ets)?|package(s|_inventory)|reports|catalogs|resources|nodes|environments|inventory|edges|events)(?=\s*[[{])/y;
const DOTTED_FIELD =
  /(facts|trusted|parameters)(\.(match\(.*?\)(?=[.\s\],=<>~!]|$)|".*?"(?=[.\s])|[^\s.",[\]!<=>~]+(\[\d+\])?))+/y;
const PLAIN_FIELD = /\w+\??/y;
const FUNCTION = /(count|avg|sum|min|max|to_string)(?=\s*\()/y;
const STRING = /"([^"\\]|\\.)*"|'([^'\\]|\\.)*'/y;
const NUMBER = /-?\d+(\.\d+([eE][-+]?\d+)?)?/y;
const CLAUSE = /(group by|order by|limit|offset)\s|\}/y;

/** Throws `Refusal`. */
export function parsePql(text: string): Json[] {
  const scanner = new Scanner(text);
  const query = new PqlParser(scanner).query();
  scanner.expect(/$/y, 'nothing');
  return query;
}

class PqlParser {
  constructor(private readonly scanner: Scanner) {}

  query(): Json[] {
    const entity = this.scanner.expect(ENTITY, 'an entity with braces, such as nodes { },');
    const fields = this.scanner.sees(/\[/y) ? this.list(() => this.projection(), true) : undefined;
    const { inner, paging } = this.braces();
    return ['from', entity, ...(fields ? [['extract', fields, ...inner]] : inner), ...paging];
  }

  /** A query may be grouped or paged, but not both. */
  private braces(): { inner: Json[]; paging: Json[] } {
    const { scanner } = this;
    scanner.expect(/\{/y, "'{'");
    const inner = scanner.sees(CLAUSE) ? [] : [this.disjunction()];
    const paging: Json[] = [];
    if (scanner.take(/group by\s/y))
      inner.push(['group_by', ...scanner.separated(/,/y, () => this.projection())]);
    else for (let clause; (clause = this.paging());) paging.push(clause);
    scanner.expect(/\}/y, "'}'");
    return { inner, paging };
  }

  private paging(): Json | undefined {
    const { scanner } = this;
    const word = scanner.take(/(limit|offset)(?=\s)/y);
    if (word) return [word, Number(scanner.expect(/-?\d+/y, 'a whole number'))];
    if (!scanner.take(/order by\s/y)) return undefined;
    const term = (): Json => {
      if (scanner.sees(/asc|desc/y)) scanner.fail('a field');
      return [this.field(), scanner.touching(/\s+(asc|desc)/y)?.trim() ?? 'asc'];
    };
    return ['order_by', scanner.separated(/,/y, term)];
  }

  private joined(operator: 'and' | 'or', operand: () => Json): Json {
    const operands = [operand()];
    while (this.scanner.touching(operator === 'or' ? /\s+or\s/y : /\s+and\s/y)) operands.push(operand());
    return operands.length > 1 ? [operator, ...operands] : (operands[0] ?? null);
  }

  private disjunction(): Json {
    return this.joined('or', () => this.joined('and', () => this.scanner.nested(() => this.term())));
  }

  private term(): Json {
    const { scanner } = this;
    if (scanner.take(/!/y)) return ['not', scanner.nested(() => this.term())];
    if (scanner.take(/\(/y)) {
      const inner = this.disjunction();
      scanner.expect(/\)/y, "')'");
      return inner;
    }
    const entity = scanner.take(ENTITY);
    if (entity) {
      const { inner, paging } = this.braces();
      if (inner.length + paging.length > 1) throw new Refusal('an implicit subquery takes only a condition');
      return ['subquery', entity, ...inner, ...paging];
    }
    if (!scanner.sees(/\[/y)) return this.condition(this.field());
    const fields = this.list(() => this.projection());
    scanner.expect(/in/y, "'in'");
    return this.membership(fields);
  }

  private condition(field: string): Json {
    const { scanner } = this;
    const operator = scanner.expect(/is (not )?null|in|~>|!?[=~]|[<>]=?/y, 'an operator');
    if (operator.startsWith('is')) return ['null?', field, operator === 'is null'];
    if (operator === 'in') return this.membership(field);
    if (operator === '~>') return [operator, field, this.list(() => this.string())];
    if (operator.startsWith('!')) return ['not', [operator.slice(1), field, this.literal()]];
    if (operator === '=') return [operator, field, this.literal()];
    return [operator, field, (operator === '~' ? undefined : this.number()) ?? this.string()];
  }

  private membership(fields: Json): Json {
    return [
      'in',
      fields,
      this.scanner.sees(/\[/y) ? ['array', this.list(() => this.literal())] : this.query(),
    ];
  }

  private projection(): Json {
    const { scanner } = this;
    const name = scanner.take(FUNCTION);
    if (!name) return this.field();
    scanner.expect(/\(/y, "'('");
    const argument = (): Json => (scanner.sees(STRING) ? this.string() : this.field());
    const args = scanner.sees(/\)/y) ? [] : scanner.separated(/,/y, argument);
    scanner.expect(/\)/y, "')'");
    return ['function', name, ...args];
  }

  private field(): string {
    return this.scanner.take(DOTTED_FIELD) ?? this.scanner.expect(PLAIN_FIELD, 'a field');
  }

  private list(item: () => Json, mayBeEmpty = false): Json[] {
    const { scanner } = this;
    scanner.expect(/\[/y, "'['");
    const items = mayBeEmpty && scanner.sees(/\]/y) ? [] : scanner.separated(/,/y, item);
    scanner.expect(/\]/y, "']'");
    return items;
  }

  private literal(): Json {
    const { scanner } = this;
    if (scanner.sees(/\[/y)) return scanner.nested(() => this.list(() => this.literal()));
    const word = scanner.take(/true|false/y);
    return word ? word === 'true' : (this.number() ?? this.string());
  }

  private number(): Json | undefined {
    const text = this.scanner.take(NUMBER);
    return text === undefined ? undefined : readJson(text.replace(/^(-?)0+(?=\d)/, '$1'));
  }

  private string(): string {
    const text = this.scanner.expect(STRING, 'a value, with quotes if it is a string,');
    if (text.startsWith("'")) return text.slice(1, -1).replaceAll("\\'", "'");
    const string = attempt(() => JSON.parse(text) as string);
    if (string !== undefined) return string;
    throw new Refusal(`${text} is no JSON string. Double each backslash, or use single quotes`);
  }
}
