/** The language of the puppetdbquery module, read into PuppetDB's AST. */
import type { Json } from '../../../src-shared/catalog';
import { parse as parseYaml } from 'yaml';
import { readJson } from '../../../src-shared/json';
import { attempt } from '../../storage/disk-errors';
import { capitalizeSegments } from '../../values';
import { Unsupported } from './errors';
import { Scanner } from './scanner';

/**
 * What a test is about. `nodes`: facts and resources, each through a subquery. `none`: the same, without that.
 * `parameters`: the inside of a resource's braces. `fields`: the inside of a `#node` subquery.
 */
export type Subject = 'nodes' | 'none' | 'parameters' | 'fields';

interface Name {
  readonly value: string | number;
  readonly isPattern: boolean;
}

const STRING = /"(\\.|[^\\"])*"|'(\\.|[^\\'])*'|(?!\d|(not|and|or|true|false)(?![\w:]))[\w:]+/y;
const INTEGER = /-?\d+/y;

const escapedName = ({ value, isPattern }: Name): string =>
  isPattern ? String(value) : String(value).replace(/[-.*?+^$|\\()[\]{} #]/g, '\\$&');

/** Undefined for an empty query, which every node fits. Throws `Refusal` or `Unsupported`. */
export function parseModuleQuery(text: string, subject: Subject): Json | undefined {
  if (text.trim() === '') return undefined;
  const scanner = new Scanner(text);
  const query = new ModuleQueryParser(scanner).disjunction(subject);
  scanner.expect(/$/y, "'and' or 'or'");
  return query;
}

const through = (entity: string, subject: Subject, filter: Json): Json =>
  subject === 'none' ? filter : ['in', 'certname', ['extract', 'certname', [`select_${entity}`, filter]]];

class ModuleQueryParser {
  constructor(private readonly scanner: Scanner) {}

  disjunction(subject: Subject): Json {
    const { scanner } = this;
    const joined = (operator: string, parts: Json[]): Json =>
      parts.length > 1 ? [operator, ...parts] : (parts[0] ?? null);
    const conjunction = (): Json =>
      joined(
        'and',
        scanner.separated(/and(?![\w:])/y, () => this.term(subject)),
      );
    return joined('or', scanner.separated(/or(?![\w:])/y, conjunction));
  }

  private term(subject: Subject): Json {
    const { scanner } = this;
    return scanner.nested(() => {
      if (scanner.take(/not(?![\w:])/y)) return ['not', this.term(subject)];
      if (scanner.take(/\(/y)) return this.until(/\)/y, "')'", subject);
      if (scanner.take(/#/y)) return this.subquery(subject);
      if (scanner.take(/@@/y)) return this.resource(subject, this.string(), true);
      const path = this.path();
      const [type] = path;
      if (path.length === 1 && type && scanner.sees(/\[/y))
        return this.resource(subject, String(type.value), false);
      if (scanner.sees(/[!=~<>]/y)) return this.comparison(subject, path);
      return ['~', 'certname', escapedName({ value: path.map(escapedName).join('.'), isPattern: false })];
    });
  }

  private until(end: RegExp, what: string, subject: Subject): Json {
    const inner = this.disjunction(subject);
    this.scanner.expect(end, what);
    return inner;
  }

  private subquery(subject: Subject): Json {
    const entity = `${this.string()}s`;
    if (this.scanner.take(/\{/y)) return through(entity, subject, this.until(/\}/y, "'}'", 'fields'));
    this.scanner.expect(/\./y, "'.' or '{'");
    return through(entity, subject, this.comparison('fields', this.path()));
  }

  private resource(subject: Subject, name: string, isExported: boolean): Json {
    const { scanner } = this;
    scanner.expect(/\[/y, "'['");
    const { value, isPattern } = this.name();
    scanner.expect(/\]/y, "']'");
    const type = capitalizeSegments(name.toLowerCase());
    const title = type === 'Class' && !isPattern ? capitalizeSegments(String(value).toLowerCase()) : value;
    return through('resources', subject, [
      'and',
      ['=', 'type', type],
      [isPattern ? '~' : '=', 'title', title],
      ['=', 'exported', isExported],
      ...(scanner.take(/\{/y) ? [this.until(/\}/y, "'}'", 'parameters')] : []),
    ]);
  }

  private comparison(subject: Subject, path: Name[]): Json {
    const operator = this.scanner.expect(/!?[=~]|[<>]=?/y, 'an operator');
    const value = this.literal();
    const test = (field: Json): Json =>
      operator.startsWith('!') ? ['not', [operator.slice(1), field, value]] : [operator, field, value];
    const names = path.map((each) => each.value);
    const [first = ''] = names;
    if (subject === 'fields') return test(names.length === 1 ? first : names);
    if (subject === 'parameters') return test(first === 'tag' ? first : ['parameter', first]);
    const place = path.some(({ isPattern }) => isPattern)
      ? ['~>', 'path', path.map(escapedName)]
      : ['=', 'path', names];
    return through('fact_contents', subject, ['and', place, test('value')]);
  }

  private path(): Name[] {
    return this.scanner.separated(/\./y, () => this.name());
  }

  private name(): Name {
    const { scanner } = this;
    if (scanner.take(/\*/y)) return { value: '.*', isPattern: true };
    if (scanner.take(/~/y)) return { value: this.string(), isPattern: true };
    const digits = scanner.take(INTEGER);
    return { value: digits === undefined ? this.string() : Number(digits), isPattern: false };
  }

  private literal(): Json {
    const { scanner } = this;
    if (scanner.take(/@/y)) throw new Unsupported('a date in words');
    const word = scanner.take(/(true|false)(?![\w:])/y);
    if (word) return word === 'true';
    const whole = scanner.take(INTEGER);
    if (whole === undefined) return this.string();
    // The module reads the digits after a point as a number of their own, so 1.05 is 1.5.
    const fraction = scanner.take(/\./y) && `.${BigInt(scanner.expect(/\d+/y, 'digits'))}`;
    return readJson(`${BigInt(whole)}${fraction ?? ''}`);
  }

  private string(): string {
    const text = this.scanner.expect(STRING, 'a word, or a string in quotes,');
    if (!/^["']/.test(text)) return text;
    return (
      attempt(() => parseYaml(text, { logLevel: 'error' }) as string) ??
      this.scanner.fail('a string that YAML can read')
    );
  }
}
