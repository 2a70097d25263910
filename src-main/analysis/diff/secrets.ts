import type { Json } from '../../../src-shared/catalog';
import type { Diagnostic } from '../../../src-shared/diagnostic';
import type { AssembledChange, Fact, ParameterChange, TextChange } from '../../../src-shared/diff/finding';
import { maskSensitive, REDACTED } from '../../../src-shared/json';
import { decryptedTexts, sensitiveTexts } from '../secret-texts';
import type { Hit } from './origin-walk';
import type { Side, Sides } from './side';
import { differencesOf, escapeRegExp, mapStrings, sameValue } from './values';

/** What Hiera gives for an encrypted value without its key. It holds a digest of the cipher text. */
const PLACEHOLDER = /<encrypted \w+>/;

const decryptedOn = ({ code }: Side): string[] => (code ? decryptedTexts(code.analysis.compilation) : []);

const sensitiveOn = ({ catalog }: Side): string[] => (catalog ? sensitiveTexts(catalog) : []);

function patternOf(texts: Iterable<string>): RegExp {
  // Longest first, so that one which holds another goes whole.
  const sorted = [...new Set([REDACTED, ...texts])].sort((a, b) => b.length - a.length);
  return new RegExp([...sorted.map(escapeRegExp), PLACEHOLDER.source].join('|'), 'g');
}

/** The secrets of both sides. It hides them wherever they turn up, also after `unwrap`. */
export class Secrets {
  /** Those that only one side has. */
  private readonly edited: string[];
  private readonly inValues: RegExp;
  /** Leaves out unchanged Sensitive texts, which may well be a word that titles use, such as a user's name. */
  private readonly inNames: RegExp;

  constructor({ from, to }: Sides) {
    const secretsOn = (side: Side): Set<string> => new Set([...decryptedOn(side), ...sensitiveOn(side)]);
    const [before, after] = [secretsOn(from), secretsOn(to)];
    this.edited = [...before, ...after].filter((text) => !before.has(text) || !after.has(text));
    this.inValues = patternOf([...before, ...after]);
    this.inNames = patternOf([
      ...(from.catalog && to.catalog ? this.edited : []),
      ...decryptedOn(from),
      ...decryptedOn(to),
    ]);
  }

  /** Whether a value was made from a secret that was edited. It may then be a hash or an encoding of it. */
  taints(hits: readonly Hit[]): boolean {
    return hits.some(
      ({ hunk: { text }, encrypted }) =>
        encrypted || text.includes('ENC[') || this.edited.some((secret) => text.includes(secret)),
    );
  }

  hideInName(name: string): string {
    return name.replace(this.inNames, REDACTED);
  }

  /** Titles and messages can be made from secrets too. */
  maskNames(fact: Fact): Fact {
    const hide = (name: string): string => this.hideInName(name);
    switch (fact.type) {
      case 'resource':
        return {
          ...fact,
          resource: hide(fact.resource),
          retitledFrom: fact.retitledFrom && hide(fact.retitledFrom),
        };
      case 'assembled':
        return { ...fact, resource: hide(fact.resource), name: hide(fact.name) };
      case 'edge':
        return { ...fact, from: hide(fact.from), to: hide(fact.to) };
      case 'move':
        return { ...fact, resource: hide(fact.resource), from: fact.from.map(hide), to: fact.to.map(hide) };
      case 'consequence':
        return { ...fact, resource: hide(fact.resource), because: fact.because && hide(fact.because) };
      case 'problem': {
        const json = JSON.stringify(fact.diagnostic, (_, value: unknown) =>
          typeof value === 'string' ? hide(value) : value,
        );
        return { ...fact, diagnostic: JSON.parse(json) as Diagnostic };
      }
    }
  }

  hideIn(text: string): string {
    return text.replace(this.inValues, REDACTED);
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
