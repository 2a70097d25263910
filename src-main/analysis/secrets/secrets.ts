/** What is secret in one compile. */
import { groupBy, uniqueBy } from '../../../src-shared/collections';
import { once } from '../../../src-shared/once';
import type { Ref } from '../../../src-shared/diagnostic';
import { type Assignment, type Compilation, type Origin, type Resource, valueOf } from '../../compiler/model';
import type { ExportedResource } from '../../compiler/settings';
import type { Contribution } from '../../hiera';
import type { Value } from '../../values';
import { Aliases } from './aliases';
import { awaitingWrap } from './cut-short';
import { hiddenInExportedDefines } from './exported-defines';
import { Flow, keysOf, rootOf } from './flow';
import { exportsHiddenElsewhere, isFragment } from './hidden-exports';
import { CONTENTS, hidesContents, wrappedTextsIn } from './in-source';
import { type Ingredients, ingredientsOf, isMadeOf } from './ingredients';
import { openFactsOf } from './open-facts';
import { Remarks } from './remarks';
import {
  distinct,
  interpolatedIn,
  isKnownBySight,
  NONE,
  secretTextsIn,
  sensitiveTextsIn,
  textsIn,
  trimmed,
} from './texts';
import { importedSecretsOf, secretsByName } from './without-origins';

type Seed = readonly [Origin, readonly string[]];

/** Hiera goes on to interpolate what it has decrypted. */
const asLookedUp = (decrypted: readonly string[], origin: Origin): readonly string[] =>
  origin.origin === 'operation' && decrypted.some((text) => text.includes('%{'))
    ? secretTextsIn(origin.result)
    : trimmed(decrypted);

function declaredSecrets({ history, resources, settings }: Compilation): Seed[] {
  const secretKeys = new Set<unknown>(settings.secretKeys);
  const seeds: Seed[] = [];
  for (const operation of history.operations) {
    const isWrappedElsewhere = operation.kind === 'looks-up' && secretKeys.has(operation.args[0]);
    const wrapped = (isWrappedElsewhere ? secretTextsIn : sensitiveTextsIn)(operation.result);
    if (wrapped.length > 0) seeds.push([operation, wrapped]);
    if (operation.secrets?.length) seeds.push([operation, asLookedUp(operation.secrets, operation)]);
  }
  for (const { parameters } of resources) {
    parameters.forEach((assignment) => {
      const wrapped = typeof assignment.value === 'object' ? sensitiveTextsIn(assignment.value) : NONE;
      if (wrapped.length > 0) seeds.push([assignment, wrapped]);
    });
  }
  return seeds;
}

function importedSecrets(compilation: Compilation): Seed[] {
  const { importedClasses = [], classes } = compilation.node;
  return importedClasses.flatMap((className) =>
    Object.entries(classes?.[className] ?? {}).flatMap(([name, json]): Seed[] => {
      const assignment = compilation.find('Class', className)?.parameters.get(name);
      const texts = secretsByName(name, json);
      return assignment && texts.length > 0 ? [[assignment, texts]] : [];
    }),
  );
}

/** Such code never ran, and its error quotes it. */
function inUnparsedCode({ problems, tree }: Compilation): string[] {
  const files = new Set(problems.flatMap(({ code, place }) => (code === 'syntax' && place.file) || []));
  return trimmed([...files].flatMap((file) => wrappedTextsIn(file, tree.readText(file) ?? '')));
}

/** A file that concat assembles has its content in its fragments. */
function resourcesHidingDiffs(compilation: Compilation): Resource[] {
  const { resources } = compilation;
  const hiding = resources.filter((resource) => hidesContents((name) => valueOf(resource, name)));
  const assembled = hiding.filter(({ type }) => type === 'Concat_file');
  const targets = new Set(
    assembled.flatMap((file) => [file.title, valueOf(file, 'path'), valueOf(file, 'tag')]),
  );
  targets.delete(null);
  const isPart = (resource: Resource): boolean =>
    isFragment(resource) && ['target', 'tag'].some((name) => targets.has(valueOf(resource, name)));
  return [...hiding, ...resources.filter(isPart), ...exportsHiddenElsewhere(compilation)];
}

const contentsOf = ({ parameters }: Resource): Assignment[] =>
  CONTENTS.flatMap((name) => parameters.get(name) ?? []);

export class Secrets {
  /** The texts that were wrapped or decrypted, as against those made from them. */
  readonly declared: ReadonlySet<string>;
  readonly hidingDiffs: ReadonlySet<Resource>;
  readonly remarks = new Remarks();
  /** Undefined if nothing is secret, as on many nodes. */
  private readonly flow: Flow | undefined;
  private readonly ingredients: Ingredients | undefined;
  private readonly aliases: Aliases;
  private hiddenSources: ReadonlySet<unknown> | undefined;
  private byRef: Map<Ref, Resource> | undefined;

  constructor(readonly compilation: Compilation) {
    this.aliases = new Aliases(compilation);
    const declared = [
      ...declaredSecrets(compilation),
      ...importedSecrets(compilation),
      ...awaitingWrap(compilation).map((origin): Seed => [origin, secretTextsIn(origin.value)]),
      ...this.repeatedInLookups(),
    ];
    const decrypted = [...compilation.hiera.secrets.values()].flatMap((texts) => trimmed([...texts]));
    const { byVariable } = importedSecretsOf(compilation.node);
    this.declared = new Set([
      ...[...byVariable.values()].flat(),
      ...declared.flatMap(([, texts]) => texts),
      ...decrypted,
      ...inUnparsedCode(compilation),
    ]);
    this.hidingDiffs = new Set(resourcesHidingDiffs(compilation));
    const hidden = [...[...this.hidingDiffs].flatMap(contentsOf), ...hiddenInExportedDefines(compilation)];
    const importsAny = compilation.settings.exports?.some(({ secrets }) => secrets);
    if (this.declared.size === 0 && this.hidingDiffs.size + hidden.length === 0 && !importsAny) return;

    const flow = (this.flow = new Flow(compilation, [...this.declared].filter(isKnownBySight), byVariable));
    this.ingredients = ingredientsOf(compilation, new Set(hidden));
    for (const [origin, texts] of declared) for (const text of texts) flow.seed(origin, text);
    const isOpenFact = openFactsOf(compilation.node);
    for (const each of hidden)
      for (const text of secretTextsIn(each.value)) if (!isOpenFact(text, each)) flow.seed(each, text);
    // Only now is it known which answers the code went on to make secret.
    for (const [origin, texts] of this.repeatedInLookups()) for (const text of texts) flow.seed(origin, text);
    for (const operation of compilation.history.operations) flow.at(operation);
    for (const { parameters, declaration } of compilation.resources) {
      declaration.inputs.forEach(flow.at);
      parameters.forEach(flow.at);
    }
    this.noteMessages(flow, decrypted);
  }

  /** The secrets of other keys that YAML aliases repeat at these places, which gave `answer`. */
  repeatedAt(places: readonly Contribution[], answer: Value): readonly string[] {
    const texts = this.aliases.secretsAt(places, (key) => this.flow?.inAnswers([key]) ?? NONE);
    return texts.some((text) => text.includes('%{')) ? secretTextsIn(answer) : texts;
  }

  private repeatedInLookups(): Seed[] {
    const { hiera, history } = this.compilation;
    const sharing = hiera.contributions.filter((place) => this.aliases.sharesAny(place));
    const places = groupBy(
      uniqueBy(sharing, ({ key, span }) => `${key} ${span?.source.path}`),
      ({ key }) => key,
    );
    if (places.size === 0) return [];
    return history.operations.flatMap((operation): Seed[] => {
      const own = [...new Set(keysOf(operation))].flatMap((key) => places.get(key) ?? []);
      const texts = this.repeatedAt(own, operation.result);
      return texts.length > 0 ? [[operation, texts]] : [];
    });
  }

  /** Messages that have a secret in a form of their own: as Ruby changed it, or the part that Hiera took for a name. */
  private noteMessages(flow: Flow, decrypted: readonly string[]): void {
    const { problems, history } = this.compilation;
    const names = decrypted.flatMap(interpolatedIn);
    for (const problem of problems) {
      const { code, message } = problem;
      if (code.startsWith('hiera-') || (problem.code === 'unknown-variable' && problem.readBy === 'hiera'))
        this.remarks.add(message, names, NONE);
      const isExcused = code === 'unsupported' && problem.severity === 'warning';
      if (code !== 'ruby-error' && !isExcused) continue;
      // The calls around the one that raised it end later.
      const raiser = history.operations.find(({ failure }) => failure && message.includes(failure));
      if (raiser?.failure) this.remarks.add(raiser.failure, flow.inException(raiser), NONE);
    }
  }

  get exist(): boolean {
    return this.flow !== undefined;
  }

  /** Every secret, declared or made from one. */
  get texts(): string[] {
    return [...new Set([...this.declared, ...(this.flow?.texts ?? [])])];
  }

  /** Those that the code made of facts, and those that a snapshot's facts seem to hold. */
  get inFacts(): string[] {
    return [...(this.flow?.fromNode ?? []), ...importedSecretsOf(this.compilation.node).inFacts];
  }

  /** Whether the answer for a Hiera key, or for a part of it, is secret or was made so later. */
  isSecretKey(key: string): boolean {
    const { secretKeys = [] } = this.compilation.settings;
    const keys = [...secretKeys.map(rootOf), ...(this.flow?.keys ?? []), ...(this.ingredients?.keys ?? [])];
    return keys.includes(rootOf(key));
  }

  /** Whether a resource with `show_diff => false` fetches one of these addresses. */
  hidesSource(addresses: readonly unknown[]): boolean {
    this.hiddenSources ??= new Set([...this.hidingDiffs].flatMap((each) => textsIn(valueOf(each, 'source'))));
    return addresses.some((address) => this.hiddenSources?.has(address));
  }

  /** The resource behind one of the catalog's, or behind an export. */
  resourceAt(ref: Ref): Resource | undefined {
    this.byRef ??= new Map(
      this.compilation.resources.filter(({ duplicateOf }) => !duplicateOf).map((each) => [each.ref, each]),
    );
    return this.byRef.get(ref);
  }

  at(origin: Origin): readonly string[] {
    const followed = this.flow?.at(origin) ?? NONE;
    return origin.origin === 'assignment' && this.ingredients?.origins.has(origin)
      ? distinct([followed, secretTextsIn(origin.value)])
      : followed;
  }

  /** For a value that may reach no resource, such as a variable's. Which part of it is secret cannot be told. */
  isMadeOfIngredient(origin: Origin): boolean {
    return this.ingredients !== undefined && isMadeOf(this.ingredients, origin);
  }

  inValue(value: Value, inputs: readonly Origin[]): readonly string[] {
    return this.flow?.inValue(value, inputs) ?? NONE;
  }

  inTitle({ title, declaration }: Resource): readonly string[] {
    return this.inValue(title, declaration.inputs);
  }

  /** The resources with secrets in their titles. */
  readonly inTitles = once(() => {
    const titled = new Map<Resource, readonly string[]>();
    for (const resource of this.compilation.resources) {
      const secrets = this.inTitle(resource);
      if (secrets.length > 0) titled.set(resource, secrets);
    }
    return titled;
  });

  /** `name` is as in the catalog, where the namevar may come from the title or from `name`. */
  inParameter(resource: Resource, name: string): readonly string[] {
    const assignment = resource.parameters.get(name);
    if (assignment && assignment.value !== null) return this.at(assignment);
    const named = resource.parameters.get('name');
    return distinct([this.inTitle(resource), named ? this.at(named) : NONE]);
  }

  /** Whether all of a text, such as a template's output, went into a value that was wrapped. */
  isPartOfSecret(text: string): boolean {
    return [...this.declared].some((secret) => secret.includes(text));
  }

  /** The secrets in the results that a text went into. */
  inResultHolding(text: string): readonly string[] {
    const { operations } = this.compilation.history;
    return distinct(
      operations
        .filter(({ result }) => typeof result === 'string' && result.includes(text))
        .map((each) => this.at(each)),
    );
  }

  /** With those of the values that it replaced. */
  inHistory(latest: Assignment): readonly string[] {
    const history: Assignment[] = [];
    for (let each: Assignment | undefined = latest; each; each = each.previous) history.push(each);
    return distinct(history.map((each) => this.at(each)));
  }

  /** Says that the agent's checks gave this message, so that it is masked wherever it is repeated. */
  noteRejection(
    resource: Resource,
    { message, attribute }: { message: string; attribute?: string | undefined },
  ): void {
    const all = distinct([
      this.inTitle(resource),
      ...[...resource.parameters.values()].map((each) => this.at(each)),
    ]);
    this.remarks.add(message, all, attribute === undefined ? all : this.inParameter(resource, attribute));
  }

  /** For the node that collects it. */
  inExport(resource: Resource, names: Iterable<string>): ExportedResource['secrets'] {
    // PuppetDB copies the namevar into `alias`.
    const sourcesOf = (name: string): string[] =>
      name === 'alias' ? [name, 'name', ...(resource.nativeType?.keyAttributes ?? [])] : [name];
    const entries = [
      ['', this.inTitle(resource)] as const,
      ...[...names].map(
        (name) => [name, distinct(sourcesOf(name).map((each) => this.inParameter(resource, each)))] as const,
      ),
    ];
    const found = entries.filter(([, texts]) => texts.length > 0);
    return found.length > 0 ? Object.fromEntries(found) : undefined;
  }
}

/** A copy of a compilation shares its secrets, unless it has other resources. */
const byResources = (): Map<Compilation['resources'], Secrets> => new Map();

export function secretsOf(compilation: Compilation): Secrets {
  const known = compilation.derived.of(byResources);
  let secrets = known.get(compilation.resources);
  if (!secrets) known.set(compilation.resources, (secrets = new Secrets(compilation)));
  return secrets;
}
