/** A YAML alias gives one written value to several Hiera keys. If it is a secret under one, it is under all. */
import { append } from '../../../src-shared/collections';
import type { Compilation } from '../../compiler/model';
import type { Contribution, Document } from '../../hiera';
import { childOf, filesBelow } from '../../source';
import { PuppetRegexp, rubyToS } from '../../values';
import { convertedKeys, fits, formatOf, parsedData } from './in-data';
import { distinct, NONE, secretTextsIn } from './texts';
import { keysWrappedBy } from './wrapped-keys';

type Shared = NonNullable<Document['shared']>;

export class Aliases {
  /** By file, then by key. */
  private readonly shared = new Map<string, Map<string, Shared[number][]>>();
  private readonly wrapped = new Map<string, boolean>();
  private readonly converted = new Map<string, PuppetRegexp[]>();

  constructor(private readonly compilation: Compilation) {}

  sharesAny(place: Contribution): boolean {
    return this.sharedAt(place).length > 0;
  }

  /** `inAnswer` gives the secrets that the compile is known to have had from a key. */
  secretsAt(
    places: readonly Contribution[],
    inAnswer: (key: string) => readonly string[],
  ): readonly string[] {
    return distinct(
      places.flatMap((place) =>
        this.sharedAt(place).map(({ value, keys }) => {
          const others = [...keys].map(rubyToS).filter((key) => key !== place.key);
          const texts = secretTextsIn(value);
          if (others.some((key) => this.isWrapped(key))) return texts;
          const known = distinct(others.map(inAnswer));
          if (known.length === 0) return NONE;
          return texts.filter((text) => text.includes('%{') || known.includes(text));
        }),
      ),
    );
  }

  private sharedAt({ key, span }: Contribution): Shared {
    if (!span) return [];
    const { path, text } = span.source;
    let byKey = this.shared.get(path);
    if (!byKey) {
      this.shared.set(path, (byKey = new Map()));
      // Only a file that has both marks is worth parsing.
      const mayShare = text.includes('&') && text.includes('*');
      const file = mayShare ? parsedData(this.compilation.tree, path, 'unsafe-yaml') : undefined;
      for (const scalar of file?.document.shared ?? [])
        for (const each of scalar.keys) append(byKey, rubyToS(each), scalar);
    }
    return byKey.get(key) ?? [];
  }

  /** By the code or by `lookup_options`, whether or not this node asks for it. */
  private isWrapped(key: string): boolean {
    let isWrapped = this.wrapped.get(key);
    if (isWrapped === undefined) {
      isWrapped =
        this.compilation.settings.secretKeys?.includes(key) ||
        this.inModuleOf(key, 'manifests').some((file) =>
          keysWrappedBy(this.compilation.tree, file).includes(key),
        ) ||
        this.filesWithOptionsFor(key).some((file) => this.convertedIn(file).some((each) => fits(each, key)));
      this.wrapped.set(key, isWrapped);
    }
    return isWrapped;
  }

  private inModuleOf(key: string, folder: string): string[] {
    const { tree, environment } = this.compilation;
    const module = key.includes('::') ? environment.modules.find(key.slice(0, key.indexOf('::'))) : undefined;
    return module ? filesBelow(tree, childOf(module.path, folder)) : [];
  }

  private filesWithOptionsFor(key: string): string[] {
    return [...this.compilation.readSet.files.keys(), ...this.shared.keys(), ...this.inModuleOf(key, 'data')];
  }

  private convertedIn(file: string): PuppetRegexp[] {
    const format = formatOf(file);
    if (!format) return [];
    let patterns = this.converted.get(file);
    if (!patterns) {
      const { tree } = this.compilation;
      const parsed = tree.readText(file)?.includes('Sensitive') ? parsedData(tree, file, format) : undefined;
      patterns = convertedKeys(parsed?.entries).map((key) => new PuppetRegexp(key));
      this.converted.set(file, patterns);
    }
    return patterns;
  }
}
