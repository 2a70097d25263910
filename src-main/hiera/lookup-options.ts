import { isHash, matchRegex, PuppetHash, PuppetRegexp, rubyToS, type Value } from '../values';
import { HieraError } from './error';
import { parseKey } from './key';
import type { Contribution } from './trace';

export const LOOKUP_OPTIONS = parseKey('lookup_options');

export interface KeyOptions {
  readonly merge: Value;
  readonly convertTo: Value;
  /** Every `lookup_options` that went into the table. */
  readonly contributions: readonly Contribution[];
}

/** The `lookup_options` that apply to the keys of one module: by name, or else by the first pattern that fits. */
export class OptionsTable {
  private readonly patterns: (readonly [pattern: PuppetRegexp, options: Value])[];

  constructor(
    private readonly entries = new PuppetHash(),
    private readonly contributions: readonly Contribution[] = [],
  ) {
    this.patterns = entries
      .entries()
      .flatMap(([key, options]) =>
        typeof key === 'string' && key.startsWith('^') ? [[new PuppetRegexp(key), options] as const] : [],
      );
  }

  /** With the entries of a lower layer beneath this one's. A module may only speak of its own keys. */
  over(lower: Value | undefined, contributions: readonly Contribution[], moduleName?: string): OptionsTable {
    if (lower === undefined || lower === null) return this;
    const fault = (message: string): HieraError =>
      new HieraError('hiera-options', message, contributions[0]?.span);
    if (!isHash(lower)) throw fault('The value of lookup_options must be a hash');
    const foreign = lower
      .keys()
      .map(rubyToS)
      .find((key) => !key.replace(/^\^/, '').startsWith(`${moduleName}::`));
    if (moduleName !== undefined && foreign !== undefined) {
      throw fault(`In this module's lookup_options, '${foreign}' must start with '${moduleName}::'`);
    }
    return new OptionsTable(new PuppetHash([...lower, ...this.entries]), [
      ...this.contributions,
      ...contributions,
    ]);
  }

  for(key: string): KeyOptions | undefined {
    const options = this.entries.get(key) ?? this.patterns.find(([pattern]) => matchRegex(pattern, key))?.[1];
    if (!isHash(options)) return undefined;
    const { contributions } = this;
    return {
      merge: options.get('merge') ?? null,
      convertTo: options.get('convert_to') ?? null,
      contributions,
    };
  }
}
