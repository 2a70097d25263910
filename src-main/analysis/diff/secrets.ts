/** Masks a change by the secrets of both its sides: what one side keeps secret, the other must not give away. */
import { type CatalogResource, type Json, refOf } from '../../../src-shared/catalog';
import type { AssembledChange, ParameterChange, TextChange } from '../../../src-shared/diff/change';
import { REDACTED, writeJson } from '../../../src-shared/json';
import { fromJson } from '../../values';
import { CONTENTS, hidesContents } from '../secrets/in-source';
import { Mask } from '../secrets/mask';
import { secretsOf } from '../secrets/secrets';
import {
  distinct,
  isKnownBySight,
  looksRandom,
  NONE,
  secretTextsIn,
  sensitiveTextsIn,
} from '../secrets/texts';
import { mayEmbedSecret, secretsByName } from '../secrets/without-origins';
import { declaredRef } from './exports';
import { isSensitive } from './resources';
import { listOf, SIDE_NAMES, type Side, type SideName, type Sides } from './side';
import { differencesOf, sameValue } from './values';

export type OnSides = Partial<Sides<CatalogResource | undefined>>;

/** What Hiera gives for an encrypted value without its key. It holds a digest of the cipher text. */
const PLACEHOLDER = /<encrypted \w+>/g;
/** Beside plain edits in one text, this keeps a changed secret from looking unchanged. */
const REPLACED = 'Sensitive [new value redacted]';

const placeholdersIn = (value: Json | undefined): string[] =>
  writeJson(value ?? null).match(PLACEHOLDER) ?? [];

/** A saved catalog has no origins, so only what is still marked as Sensitive is known. */
function markedIn(resource: CatalogResource, name: string): readonly string[] {
  const json = resource.parameters?.[name] ?? null;
  if (isSensitive(resource, name)) return secretTextsIn(fromJson(json));
  return writeJson(json).includes('"Sensitive"') ? sensitiveTextsIn(fromJson(json)) : NONE;
}

/** A live site's catalogs were made from the real secrets, which the code may no longer have or mark. */
const isLive = ({ saved, isOfFleet }: Side): boolean => saved === 'puppetdb' || isOfFleet === true;

function suspectedIn(side: Side): string[] {
  const resources = isLive(side) ? (side.catalog?.resources ?? []) : [];
  return resources.flatMap(({ parameters = {} }) => secretsByName('', parameters)).filter(isKnownBySight);
}

export class ChangeMask {
  readonly mask: Mask;

  constructor(private readonly sides: Sides) {
    const both = SIDE_NAMES.map((side) => sides[side]);
    const saved = both
      .flatMap(({ saved, catalog }) => (saved && catalog ? catalog.resources : []))
      .flatMap((resource) =>
        Object.keys(resource.parameters ?? {}).flatMap((name) => markedIn(resource, name)),
      );
    this.mask = new Mask(
      both.flatMap(({ code }) => code?.analysis.compilation ?? []),
      [...saved.filter((text) => text.length >= 6 || looksRandom(text)), ...both.flatMap(suspectedIn)],
    );
  }

  private secretsIn(side: SideName, written: CatalogResource | undefined, name: string): readonly string[] {
    if (!written) return NONE;
    const compilation = this.sides[side].code?.analysis.compilation;
    const resource = compilation && secretsOf(compilation).resourceAt(declaredRef(refOf(written)));
    const own =
      compilation && resource ? secretsOf(compilation).inParameter(resource, name) : markedIn(written, name);
    return distinct([own, placeholdersIn(written.parameters?.[name])]);
  }

  /** Whether `show_diff => false` covers the resource's content, on either side. */
  hidesContent(pair: OnSides): boolean {
    return SIDE_NAMES.some((side) => {
      const [written, compilation] = [pair[side], this.sides[side].code?.analysis.compilation];
      const resource =
        written && compilation && secretsOf(compilation).resourceAt(declaredRef(refOf(written)));
      return compilation && resource
        ? secretsOf(compilation).hidingDiffs.has(resource)
        : hidesContents((name) => written?.parameters?.[name]);
    });
  }

  /** A class or define may hand the address on to such a resource. */
  private hidesSource({ from, to }: ParameterChange): boolean {
    return SIDE_NAMES.some((side) => {
      const compilation = this.sides[side].code?.analysis.compilation;
      return compilation && secretsOf(compilation).hidesSource([...listOf(from), ...listOf(to)]);
    });
  }

  /** Nothing says which parts of a saved catalog's value were made from a secret. */
  private facesSaved(secrets: Sides<readonly string[]>): boolean {
    const { from, to } = this.sides;
    return (
      (!!from.saved && !to.saved && secrets.to.length > 0) ||
      (!!to.saved && !from.saved && secrets.from.length > 0)
    );
  }

  private secretsOfPair(pair: OnSides, name: string): Sides<readonly string[]> {
    return { from: this.secretsIn('from', pair.from, name), to: this.secretsIn('to', pair.to, name) };
  }

  /** Where the code lacks a live site's value, no origin can tell whether it is secret. */
  private isUnvouched(pair: OnSides, name: string): boolean {
    return SIDE_NAMES.some((side) => {
      const [value, other] = [pair[side]?.parameters?.[name], pair[side === 'from' ? 'to' : 'from']];
      if (!isLive(this.sides[side]) || value === undefined) return false;
      return (
        other?.parameters?.[name] === undefined &&
        (mayEmbedSecret(name) || secretsByName(name, value).length > 0)
      );
    });
  }

  private isWhollySecret(pair: OnSides, name: string): boolean {
    return (
      SIDE_NAMES.some((side) => isSensitive(pair[side], name)) ||
      this.isUnvouched(pair, name) ||
      (CONTENTS.includes(name) && this.hidesContent(pair)) ||
      (!!pair.from && !!pair.to && this.facesSaved(this.secretsOfPair(pair, name)))
    );
  }

  /** A parameter's value on one side, or a part of it. */
  value(pair: OnSides, name: string, value: Json): Json {
    if (this.isWhollySecret(pair, name)) return REDACTED;
    return this.mask.value(value, distinct(Object.values(this.secretsOfPair(pair, name))));
  }

  private both(
    values: Partial<Sides<Json | undefined>>,
    secrets: Sides<readonly string[]>,
  ): (Json | undefined)[] {
    const all = distinct([secrets.from, secrets.to]);
    const hide = (value: Json | undefined, label?: (hidden: string) => string): Json | undefined =>
      value === undefined ? undefined : this.mask.inValue(this.mask.value(value, all, label));
    const [from, to] = [hide(values.from), hide(values.to)];
    if (from === undefined || secrets.from.length === 0 || sameValue(from, to)) return [from, to];
    const before = new Set<string>();
    hide(values.from, (hidden) => (before.add(hidden), hidden));
    return [
      from,
      hide(values.to, (hidden) =>
        before.has(hidden) || this.mask.label(hidden) !== REDACTED ? this.mask.label(hidden) : REPLACED,
      ),
    ];
  }

  parameter(pair: OnSides, parameter: ParameterChange): ParameterChange {
    const { name } = parameter;
    const isWhole = this.isWhollySecret(pair, name);
    const [from, to] = isWhole
      ? [parameter.from, parameter.to].map((value) => (value === undefined ? undefined : REDACTED))
      : this.both(parameter, this.secretsOfPair(pair, name));
    const served =
      isWhole || this.hidesContent(pair) || this.hidesSource(parameter)
        ? undefined
        : parameter.served?.map((file) => this.mask.inValue(file));
    const textsOf = (files: TextChange[] = []): Json =>
      files.map((file) => [file.from ?? null, file.to ?? null]);
    const isSame =
      sameValue(from, parameter.from) &&
      sameValue(to, parameter.to) &&
      sameValue(textsOf(served), textsOf(parameter.served));
    if (isSame && !isWhole) return parameter;
    const differences = parameter.differences && differencesOf(from, to);
    return { ...parameter, from, to, differences, served, secret: true };
  }

  assembled(file: OnSides, fragments: readonly OnSides[], change: AssembledChange): AssembledChange {
    const on = (side: SideName): readonly string[] =>
      distinct(fragments.map((fragment) => this.secretsIn(side, fragment[side], 'content')));
    const secrets = { from: on('from'), to: on('to') };
    const isWhole =
      this.hidesContent(file) ||
      this.facesSaved(secrets) ||
      fragments.some((each) => this.isUnvouched(each, 'content'));
    const [from, to] = (
      isWhole ? [change.from && REDACTED, change.to && REDACTED] : this.both(change, secrets)
    ).map((text) => (typeof text === 'string' ? text : undefined));
    return from === change.from && to === change.to ? change : { ...change, from, to, secret: true };
  }
}
