import type { Json } from '../../../src-shared/catalog';
import type { AssembledChange, ParameterChange, TextChange } from '../../../src-shared/diff/finding';
import { maskSensitive, REDACTED } from '../../../src-shared/json';
import { lookupOf } from '../../compiler/lookup';
import type { Hit } from './origin-walk';
import { isHash, SIDE_NAMES, type Sides } from './side';
import { differencesOf, escapeRegExp, mapStrings, sameValue } from './values';

/** Shorter texts turn up by chance, and masking them would tell more than it hides. */
const SHORTEST_SECRET = 4;
/** What Hiera gives for an encrypted value without its key. It holds a digest of the cipher text. */
const PLACEHOLDER = /<encrypted \w+>/;

const isWrapped = (value: Json): value is { __pvalue: Json } =>
  isHash(value) && value.__ptype === 'Sensitive';

const childrenOf = (value: Json): Json[] =>
  Array.isArray(value) ? value : isHash(value) ? Object.values(value) : [];

/** The secrets of both sides. It hides them wherever they turn up, also after `unwrap`. */
export class Secrets {
  private readonly texts: string[];
  private readonly pattern: RegExp;

  constructor(sides: Sides) {
    const texts = new Set<string>();
    const collect = (value: Json, isSecret: boolean): void => {
      if (isWrapped(value)) collect(value.__pvalue, true);
      else if (typeof value !== 'string') for (const child of childrenOf(value)) collect(child, isSecret);
      else if (isSecret && value.trim().length >= SHORTEST_SECRET) texts.add(value.trim());
    };
    for (const side of SIDE_NAMES) {
      for (const { parameters = {}, sensitive_parameters: names } of sides[side].catalog?.resources ?? []) {
        for (const [name, value] of Object.entries(parameters))
          collect(value, names?.includes(name) ?? false);
      }
      const context = sides[side].code?.analysis.compilation.context;
      if (context) collect([...lookupOf(context).secrets], true);
    }
    // Longest first, so that one which holds another goes whole.
    this.texts = [...texts].sort((a, b) => b.length - a.length);
    this.pattern = new RegExp(
      [...[REDACTED, ...this.texts].map(escapeRegExp), PLACEHOLDER.source].join('|'),
      'g',
    );
  }

  /** Whether a value was made from a secret that was edited. It may then be a hash or an encoding of it. */
  taints(hits: readonly Hit[]): boolean {
    return hits.some(
      ({ hunk, encrypted }) =>
        encrypted || hunk.text.includes('ENC[') || this.texts.some((text) => hunk.text.includes(text)),
    );
  }

  hideIn(text: string): string {
    return text.replace(this.pattern, REDACTED);
  }

  hide(value: Json): Json {
    return mapStrings(maskSensitive(value), (text) => this.hideIn(text));
  }

  /** With `whole`, nothing of the values is shown. */
  maskParameter(parameter: ParameterChange, whole: boolean): ParameterChange {
    const mask = (value: Json | undefined): Json | undefined =>
      value === undefined ? undefined : whole ? REDACTED : this.hide(value);
    const [from, to] = [mask(parameter.from), mask(parameter.to)];
    const served = whole ? undefined : parameter.served?.map((file) => this.maskTexts(file));
    const hidesText = served?.some(
      (file, index) =>
        file.from !== parameter.served?.[index]?.from || file.to !== parameter.served?.[index]?.to,
    );
    if (!whole && !hidesText && sameValue(from, parameter.from) && sameValue(to, parameter.to))
      return parameter;
    const differences = parameter.differences && differencesOf(from, to);
    return { name: parameter.name, from, to, differences, served, secret: true };
  }

  /** `masked` is the text without its Sensitive fragments. */
  maskAssembled(change: AssembledChange, masked: Partial<Sides<string>>, whole: boolean): AssembledChange {
    const { from, to } = whole
      ? { from: change.from && REDACTED, to: change.to && REDACTED }
      : this.maskTexts({ ...change, ...masked });
    return from === change.from && to === change.to ? change : { ...change, from, to, secret: true };
  }

  private maskTexts(file: TextChange): TextChange {
    return { ...file, from: file.from && this.hideIn(file.from), to: file.to && this.hideIn(file.to) };
  }
}
