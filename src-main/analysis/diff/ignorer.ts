import type { Json } from '../../../src-shared/catalog';
import type { Ref } from '../../../src-shared/diagnostic';
import type {
  AssembledChange,
  EdgeChange,
  Move,
  ParameterChange,
  ResourceChange,
} from '../../../src-shared/diff/change';
import type { FilterName, Ignoring } from '../../../src-shared/diff/options';
import { readJson } from '../../../src-shared/json';
import { parseYaml } from '../../hiera';
import { SourceFile } from '../../language';
import { toJson } from '../../values';
import { declaredType } from './exports';
import { parseIgnoreRule, type Candidate, type IgnoreRule } from './ignore-rules';
import { managedName, type Pair, type Pairing } from './pairing';
import { listOf } from './side';
import { sameValue } from './values';

type Filter = (candidate: Candidate, pair: Pair) => boolean;

const STILL_USED_WHEN_ABSENT = ['ensure', 'backup', 'force', 'provider'];

function sameData(ending: RegExp, parse: (text: string) => Json): Filter {
  return ({ type, titles, path, from, to }) => {
    const isText =
      ['File', 'Concat_file'].includes(type) &&
      path[1] === 'content' &&
      titles.some((title) => ending.test(title));
    try {
      return (
        isText && typeof from === 'string' && typeof to === 'string' && sameValue(parse(from), parse(to))
      );
    } catch {
      // Text that does not parse is not known to be the same.
      return false;
    }
  };
}

const withoutNumberTypes = (value: Json): Json =>
  typeof value === 'string' && /^-?\d+(\.\d+)?$/.test(value) ? Number(value) : value;

const FILTERS: Record<FilterName, Filter> = {
  AbsentFile({ type, path }, { from, to }) {
    const becomesAbsent =
      ['absent', 'false'].includes(String(to?.parameters?.ensure)) &&
      to?.parameters?.ensure !== from?.parameters?.ensure;
    return (
      type === 'File' &&
      becomesAbsent &&
      path[0] === 'parameters' &&
      !STILL_USED_WHEN_ABSENT.includes(path[1] ?? '')
    );
  },
  YAML: sameData(/\.ya?ml$/, (text) => toJson(parseYaml(new SourceFile('', text)).value)),
  JSON: sameData(/\.json$/i, readJson),
  SingleItemArray: ({ from, to }) =>
    from !== undefined &&
    to !== undefined &&
    Array.isArray(from) !== Array.isArray(to) &&
    sameValue(listOf(from), listOf(to)),
  EquivalentArrayNoDatatypes: ({ from, to }) =>
    Array.isArray(from) &&
    Array.isArray(to) &&
    sameValue(from.map(withoutNumberTypes), to.map(withoutNumberTypes)),
  CompilationDir: () => false,
};

type Change = ResourceChange | AssembledChange | EdgeChange | Move;

/** Takes out the changes that the user asked not to see, and counts them. */
export class Ignorer {
  count = 0;
  private readonly rules: IgnoreRule[];

  constructor(private readonly ignoring: Ignoring) {
    this.rules = ignoring.rules.map(parseIgnoreRule);
  }

  ignores(pair: Pair, difference: Pick<Candidate, 'sign' | 'path' | 'from' | 'to'>): boolean {
    const { title, tags } = pair.latest;
    const type = declaredType(pair.latest);
    const candidate = { ...difference, type, titles: [title, managedName(pair.latest)] };
    const typeSuffix = `__${type.toLowerCase().replace(/\W/g, '_')}`;
    return (
      this.ignoring.tags.some((tag) => tags.includes(tag) || tags.includes(tag + typeSuffix)) ||
      this.rules.some((rule) => rule(candidate)) ||
      this.ignoring.filters.some((name) => FILTERS[name](candidate, pair))
    );
  }

  /** What is left of a change, if anything is. */
  keep<Kind extends Change>(change: Kind, pairing: Pairing): Kind[] {
    const ignoresOn = (ref: Ref, path: string[], values = {}): boolean => {
      const pair = pairing.pairs.get(ref);
      if (!pair) return false;
      return pair.from && pair.to
        ? this.ignores(pair, { sign: '~', path, ...values })
        : this.ignores(pair, { sign: pair.to ? '+' : '-', path: [] });
    };
    if (change.type === 'resource' && change.kind === 'changed') {
      const pair = pairing.pairs.get(change.resource);
      const parameters = change.parameters.flatMap((parameter) =>
        pair ? this.keepParameter(parameter, pair) : parameter,
      );
      const isRetitled =
        change.retitledFrom !== undefined && !this.counting(ignoresOn(change.resource, ['title']));
      return parameters.length > 0 || isRetitled ? [{ ...change, parameters }] : [];
    }
    if (change.type === 'edge') {
      const ignoredEnds = [change.from, change.to].filter((ref) => ignoresOn(ref, ['relationships']));
      return this.counting(ignoredEnds.length === 2 || ignoredEnds.some((ref) => !pairing.isOnBothSides(ref)))
        ? []
        : [change];
    }
    const isIgnored =
      change.type === 'assembled'
        ? ignoresOn(change.resource, ['parameters', 'content'], { from: change.from, to: change.to })
        : ignoresOn(change.resource, ['container']);
    return this.counting(isIgnored) ? [] : [change];
  }

  private keepParameter(parameter: ParameterChange, pair: Pair): ParameterChange[] {
    const ignores = (path: (string | number)[], from: Json | undefined, to: Json | undefined): boolean =>
      this.ignores(pair, {
        sign: from === undefined || to === undefined ? '!' : '~',
        path: ['parameters', ...path.map(String)],
        from,
        to,
      });
    const { name, from, to, served } = parameter;
    const isTextIgnored =
      served?.every((file) => !file.opaque && ignores(['content'], file.from, file.to)) &&
      sameValue(from, to);
    // Filters that compare values must not take an unchanged address for an unchanged file.
    const isWholeIgnored = served ? ignores([name], undefined, undefined) : ignores([name], from, to);
    if (this.counting(Boolean(isTextIgnored) || isWholeIgnored)) return [];
    const differences = parameter.differences?.filter(
      (each) => !this.counting(ignores([name, ...each.path], each.from, each.to)),
    );
    return differences?.length === 0 && !served ? [] : [{ ...parameter, differences }];
  }

  private counting(isIgnored: boolean): boolean {
    if (isIgnored) this.count++;
    return isIgnored;
  }
}
