/** What a compile asked of Hiera, and what it was told. */
import type { Json } from '../../../src-shared/catalog';
import { groupBy, uniqueBy } from '../../../src-shared/collections';
import type { Place } from '../../../src-shared/diagnostic';
import { REDACTED } from '../../../src-shared/json';
import type { Compilation, Operation } from '../../compiler/model';
import { lineOf } from '../../language';
import { toOrderedJson } from '../../values';
import { rootOf } from '../secrets/flow';
import { maskOf } from '../secrets/mask';
import { secretsOf } from '../secrets/secrets';

export interface Lookup {
  /** As it was asked for, so it may be dotted. */
  key: string;
  /** Masked. Undefined if no level has the key, or if it was only interpolated into other data. */
  value?: Json;
  /** The entries that gave it, the highest first. */
  sources: (Place & { level: string })[];
}

/** A key that was asked for twice, with another merge, has the first answer. */
export function lookupsOf(compilation: Compilation, showSensitive: boolean): Lookup[] {
  const { hiera, history } = compilation;
  const secrets = secretsOf(compilation);
  const byKey = groupBy(hiera.contributions, ({ key }) => key);
  const sourcesOf = (key: string): Lookup['sources'] =>
    uniqueBy(byKey.get(rootOf(key)) ?? [], ({ span }) => span?.source.path).map(({ level, span }) => ({
      level,
      ...(span && { file: span.source.path, line: lineOf(span) }),
    }));
  function answerOf(key: string, operation: Operation): Json {
    const json = toOrderedJson(operation.result);
    if (showSensitive) return json;
    const isSecret = [key, ...operation.args].some((each) => secrets.isSecretKey(String(each)));
    return isSecret ? REDACTED : maskOf(compilation).value(json, secrets.at(operation));
  }
  const operations = history.operations.filter(({ kind }) => kind === 'looks-up');
  const answered = uniqueBy(operations, ({ args }) => args[0]).map((operation): Lookup => {
    const key = String(operation.args[0]);
    return { key, value: answerOf(key, operation), sources: sourcesOf(key) };
  });
  const roots = new Set(answered.map(({ key }) => rootOf(key)));
  const others = [...hiera.askedKeys].filter((key) => !roots.has(key));
  return [...answered, ...others.map((key) => ({ key, sources: sourcesOf(key) }))];
}
