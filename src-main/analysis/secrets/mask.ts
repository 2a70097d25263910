/** Hides the secrets of some compiles in whatever is said about them. */
import { type CatalogResource, type Json, type PuppetCatalog, refOf } from '../../../src-shared/catalog';
import { remembered } from '../../../src-shared/collections';
import type { Edit, Place, Ref } from '../../../src-shared/diagnostic';
import { isExactNumber, maskSensitive, REDACTED, writeJson } from '../../../src-shared/json';
import { once } from '../../../src-shared/once';
import type { Compilation, Resource } from '../../compiler/model';
import { SourceFile } from '../../language';
import { Finder, type Found, type Needle } from './finder';
import { withFields, withItems } from './changed';
import { needlesOf, type Needles } from './needles';
import { type Secrets, secretsOf } from './secrets';
import { joinStretches, NONE, occurrences, replaceStretches, spellingsOf, type Stretch } from './texts';

/** How sure a secret must be to count in a string: a name that is all of one ordinary word is only a name. */
type Setting = 'value' | 'name' | 'prose';

type Texts = Readonly<Record<Setting, (text: string) => string>>;

/** Fields whose strings were masked by their origins, or are paths. */
const VALUE_FIELDS = new Set(['parameters', 'file', 'code']);
/** Fields in which even a lone word comes from the codebase. In the others it may be one of Catwalk's own, such as a kind. */
const PROSE_FIELDS = new Set(['message', 'tags', 'name', 'choices']);

/** What is made once for the secrets of a compile. */
const bySecrets = (): Map<Secrets, { needles?: Needles; mask?: Mask }> => new Map();

function madeFor(secrets: Secrets): { needles?: Needles; mask?: Mask } {
  const known = secrets.compilation.derived.of(bySecrets);
  const made = known.get(secrets) ?? {};
  known.set(secrets, made);
  return made;
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;

/** What a Binary holds, since a secret in it would not be found in its base64. */
const textOfBinary = ({ __ptype: type, __pvalue: held }: Record<string, unknown>): string =>
  type === 'Binary' && typeof held === 'string' ? Buffer.from(held, 'base64').toString() : '';

const secretPartsOf = ({ needle: { secret }, start, end }: Found): Stretch[] =>
  secret
    ?.map((part) => ({ start: start + part.start, end: Math.min(end, start + part.end) }))
    .filter((part) => part.start < part.end) ?? [{ start, end }];

export class Mask {
  private readonly all: Secrets[];
  /** Each secret in a title has a number, so that resources which differ only there stay apart. */
  private readonly labels = new Map<string, string>();
  private readonly titles = new Map<Ref, string>();
  private readonly certain: Finder;
  private readonly likely: () => Finder;
  private readonly sources = new Map<string, SourceFile[]>();
  readonly isEmpty: boolean;

  /** `more` are secrets that come with no origins, as those of a saved catalog do. */
  constructor(compilations: Iterable<Compilation>, more: readonly string[] = []) {
    this.all = [...new Set([...compilations].map(secretsOf))].filter(({ exist }) => exist);
    this.isEmpty = this.all.length === 0 && more.length === 0;
    const needles = this.all.map((secrets) => (madeFor(secrets).needles ??= needlesOf(secrets)));
    const references = this.all.flatMap(({ inTitles }) =>
      [...inTitles()].map((each) => this.numberTitle(...each)),
    );
    const saved = more.flatMap(spellingsOf).map((text) => ({ text }));
    this.certain = new Finder([...needles.flatMap(({ certain }) => certain), ...references, ...saved]);
    this.likely = once(() => new Finder(needles.flatMap(({ likely }) => likely())));
  }

  /** That of a single compile is made once. */
  static of(compilations: readonly Compilation[]): Mask {
    const [first, ...others] = new Set(compilations);
    return first && others.length === 0 ? maskOf(first) : new Mask(compilations);
  }

  private numberTitle({ type, title, ref }: Resource, secrets: readonly string[]): Needle {
    const stretches = joinStretches(occurrences(title, secrets));
    const masked = replaceStretches(title, stretches, (hidden) => {
      if (!this.labels.has(hidden)) this.labels.set(hidden, `‹secret ${this.labels.size + 1}›`);
      return this.label(hidden);
    });
    this.titles.set(ref, masked);
    const shift = type.length + 1;
    return {
      text: ref,
      secret: stretches.map(({ start, end }) => ({ start: start + shift, end: end + shift })),
    };
  }

  readonly label = (hidden: string): string => this.labels.get(hidden) ?? REDACTED;

  /** The reference that a masked one stands for. */
  reveal(reference: string): string {
    return [...this.labels].reduce(
      (text, [hidden, label]) => text.replaceAll(label, () => hidden),
      reference,
    );
  }

  private stretchesIn(text: string, setting: Setting): Stretch[] {
    const isNamed = setting === 'value' || (setting === 'name' && /^[\w-]+$/.test(text));
    const finders = isNamed
      ? [this.certain]
      : [this.certain, this.likely(), ...this.all.map(({ remarks }) => remarks)];
    const stretches: Stretch[] = [];
    for (const finder of finders)
      for (const found of finder.find(text)) for (const part of secretPartsOf(found)) stretches.push(part);
    return stretches;
  }

  text(text: string, setting: Setting = 'prose'): string {
    // What is masked already stays as it is, even if a secret is one of its words.
    if (text.includes('value redacted]') || text.includes('‹secret '))
      return text
        .split(/(Sensitive \[(?:new )?value redacted\]|‹secret \d+›)/)
        .map((part, index) =>
          index % 2 ? part : replaceStretches(part, this.stretchesIn(part, setting), this.label),
        )
        .join('');
    return replaceStretches(text, this.stretchesIn(text, setting), this.label);
  }

  /** A text that is known by its origins to hold `secrets`. */
  hide(text: string, secrets: readonly string[], label = this.label): string {
    return replaceStretches(text, occurrences(text, secrets), label);
  }

  /** The same for a value. */
  value(json: Json, secrets: readonly string[], label = this.label): Json {
    if (typeof json === 'string') return this.hide(json, secrets, label);
    if (typeof json === 'number' || isExactNumber(json))
      return secrets.some((secret) => writeJson(json).includes(secret)) ? label(writeJson(json)) : json;
    if (typeof json !== 'object' || json === null) return json;
    if (Array.isArray(json)) return withItems(json, (item) => this.value(item, secrets, label));
    if (json.__ptype === 'Sensitive') return maskSensitive(json);
    return withFields(
      json,
      (item, key) => (key === '__ptype' ? item : this.value(item, secrets, label)),
      (key) => (key === '__ptype' || key === '__pvalue' ? key : this.hide(key, secrets, label)),
    );
  }

  /** Masks the parameters by their origins. */
  catalog(catalog: PuppetCatalog, compilation: Compilation): PuppetCatalog {
    const secrets = secretsOf(compilation);
    const maskResource = (written: CatalogResource): CatalogResource => {
      const { parameters, sensitive_parameters: sensitive } = written;
      if (!parameters) return written;
      const resource = secrets.exist ? secrets.resourceAt(refOf(written)) : undefined;
      const masked = withFields(parameters, (value, name) =>
        sensitive?.includes(name)
          ? REDACTED
          : this.value(value, resource ? secrets.inParameter(resource, name) : NONE),
      );
      return masked === parameters ? written : { ...written, parameters: masked };
    };
    return { ...catalog, resources: catalog.resources.map(maskResource) };
  }

  /**
   * Plain data with no secret in any string, copied only where it had one. A place whose line has one is marked, so that it is not
   * quoted. A fix that would write one is left out, since a masked edit would damage the file.
   */
  data<Data>(data: Data): Data {
    return this.isEmpty ? data : (this.copy(data, 'name', this.memoisedText()) as Data);
  }

  /** The same for a value that is masked by its origins already, where only what is certain counts. */
  inValue<Data>(data: Data): Data {
    return this.isEmpty ? data : (this.copy(data, 'value', this.memoisedText()) as Data);
  }

  /** For one copy, since remarks are added later. Keys, tags and paths come thousands of times in a catalog. */
  private memoisedText(): Texts {
    const inSetting = (setting: Setting) => remembered((text: string) => this.text(text, setting));
    return { value: inSetting('value'), name: inSetting('name'), prose: inSetting('prose') };
  }

  private copy(data: unknown, setting: Setting, texts: Texts): unknown {
    if (typeof data === 'string') return texts[setting](data);
    if (typeof data !== 'object') return data;
    if (Array.isArray(data)) {
      const kept = data.some(this.writesSecret) ? data.filter((each) => !this.writesSecret(each)) : data;
      return withItems(kept, (each) => this.copy(each, setting, texts));
    }
    if (data instanceof Set) return new Set(this.copy([...data], setting, texts) as unknown[]);
    if (data instanceof Map) return new Map(this.copy([...data], setting, texts) as [unknown, unknown][]);
    if (!isRecord(data)) return data;
    if (this.writesSecret(data)) return undefined;
    const held = textOfBinary(data);
    if (held && texts.value(held) !== held) return texts.value(held);
    const isValue = setting === 'value';
    const title =
      isValue || this.titles.size === 0
        ? undefined
        : this.titles.get(`${String(data.type)}[${String(data.title)}]`);
    const maskField = (item: unknown, key: string): unknown => {
      if (key === 'title' && title !== undefined) return title;
      if (isValue) return this.copy(item, 'value', texts);
      if (key === 'edits' && Array.isArray(item)) return item.map((edit: Edit) => this.markEdit(edit));
      return this.copy(
        item,
        VALUE_FIELDS.has(key) ? 'value' : PROSE_FIELDS.has(key) ? 'prose' : 'name',
        texts,
      );
    };
    const masked = withFields(data, maskField, texts.value);
    return typeof data.message === 'string' && this.isSecretLine(data)
      ? { ...masked, onSecretLine: true }
      : masked;
  }

  private readonly writesSecret = (fix: unknown): boolean =>
    isRecord(fix) &&
    Array.isArray(fix.edits) &&
    fix.edits.some(
      (edit) => isRecord(edit) && typeof edit.text === 'string' && this.text(edit.text) !== edit.text,
    );

  private markEdit(edit: Edit): Edit {
    const { file, start, end } = edit;
    for (let line = start.line; line <= end.line; line++)
      if (this.isSecretLine({ file, line })) return { ...edit, onSecretLine: true };
    return edit;
  }

  private isSecretLine({ file, line }: Place): boolean {
    if (typeof file !== 'string' || typeof line !== 'number' || !/\.(pp|epp|erb|rb)$/.test(file))
      return false;
    let sources = this.sources.get(file);
    if (!sources) {
      sources = this.all.map(
        ({ compilation }) => new SourceFile(file, compilation.tree.readText(file) ?? ''),
      );
      this.sources.set(file, sources);
    }
    return sources.some((source) => this.stretchesIn(source.lineText(line), 'prose').length > 0);
  }
}

export const maskOf = (compilation: Compilation): Mask =>
  (madeFor(secretsOf(compilation)).mask ??= new Mask([compilation]));
