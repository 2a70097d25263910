import { isDeepStrictEqual } from 'node:util';
import type { FleetGap } from '../../../src-shared/basis';
import type { PuppetVersion } from '../../../src-shared/catalog';
import { closestName } from '../../../src-shared/closest-name';
import { remembered } from '../../../src-shared/collections';
import type { DetectedDialect, KnownNode, Layout } from '../../../src-shared/discovery';
import { FailureError } from '../../../src-shared/failure';
import { someOf } from '../../../src-shared/fleet-wording';
import { once } from '../../../src-shared/once';
import { isNamePattern, STAND_INS_FOLDER, type JsonObject, type MadeUp } from '../../../src-shared/settings';
import { shortenings } from '../../compiler/loading';
import { type CompileSettings, DEFAULT_SETTINGS, DIALECTS, type NodeInput } from '../../compiler/settings';
import type { Program } from '../../language/ast';
import type { SiteSnapshot } from '../../site';
import type { SourceTree } from '../../source';
import { attempt } from '../../storage/disk-errors';
import { matchRegex } from '../../values';
import { Classifications } from '../facts/classifications';
import { withLegacyFacts } from '../facts/derived-legacy';
import { FactsStore, type StoredFacts } from '../facts/facts-store';
import { machineHints } from '../facts/machine-hints';
import { mergedTrusted, withDefaults, withOverrides } from '../facts/overrides';
import { presetFor } from '../facts/preset-choice';
import { isPreset, presetFacts } from '../facts/presets';
import { SiteFacts, siteGaps, type FactsSource } from '../facts/site-facts';
import { testFacts, testFactsFiles } from '../facts/test-facts';
import { readUserFile } from '../facts/user-file';
import { layeredNode } from '../settings';
import type { SnapshotSettings } from '../settings/agreed';
import { shortcuts } from '../settings/shortcuts';
import { entriesFor } from '../settings/node-entries';
import { withStandIns } from '../settings/stand-ins';
import { compileSeconds } from '../settings/time-limit';
import { sampleCode, type CodeSample } from './code-sample';
import { detectDialect, releaseOf, reportedDialect, type BriefDialect } from './dialect';
import { fleetGaps } from './fleet-gaps';
import { isFolder } from './folders';
import { detectLayout } from './layout';
import { withMadeUpRules } from './made-up-rules';
import { mainManifestOfPuppet3 } from './old-manifest';
import { DEFAULT_NODE, nodeDefinitions, nodesWithData, otherTargets, type NodeDefinitions } from './nodes';
import { nodesInCode } from './nodes-in-code';
import { programIn } from './parsed';
import { Roles } from './roles';
import { checkSettings } from './setting-faults';

/** All that one compile takes, besides the tree. */
export interface CompileInputs {
  readonly node: NodeInput;
  readonly settings: CompileSettings;
  /** The file or preset that the facts came from. */
  readonly factsSource: string;
  /** They were saved from this very machine. */
  readonly hasRealFacts: boolean;
  /** Nothing but a guess says what it runs on. */
  readonly isPlatformOpen: boolean;
}

/** The settings that the compiler takes as they are. */
const PASSED_ON = [
  'strict',
  'dynamicScope',
  'bundledTypes',
  'identify',
  'stubs',
  'silenced',
  'ownModules',
] as const;

/** Besides facts and stubs, which count only where they are used. */
const NODE_GUESSES = ['trusted', 'classes', 'parameters', 'environment', 'ignoreNodeDefinitions'] as const;

/** Such a guess marks every node, since a compile does not record what it changed. */
const guessesHowCodeIsRead = (settings: SnapshotSettings, { stubs = {}, hieraConfig }: MadeUp): boolean =>
  settings.madeUpRules !== undefined ||
  (hieraConfig !== undefined && settings.hieraConfig === undefined) ||
  Object.keys(stubs).some((key) => key.startsWith('import ') && settings.stubs?.[key] === undefined);

export const discover = (tree: SourceTree, settings: SnapshotSettings, site?: SiteSnapshot): Discovery =>
  new Discovery(tree, settings, site);

/** One tree under one set of settings. Each thing is worked out when it is first wanted. */
export class Discovery {
  readonly settings: SnapshotSettings;
  readonly layout: Layout;
  private readonly facts: FactsSource;
  readonly classifications: Classifications;
  private readonly sample = once((): CodeSample => sampleCode(this.tree, this.layout));
  readonly definitions = once((): NodeDefinitions =>
    nodeDefinitions(
      this.tree,
      { ...this.layout, manifest: this.mainManifest() },
      DIALECTS[this.puppet].grammar,
      { ...this.settings.madeUp?.stubs, ...this.settings.stubs },
    ),
  );
  readonly mainCode = once((): Program[] =>
    this.definitions().files.flatMap((path) => programIn(this.tree, path) ?? []),
  );
  private readonly hints = once(() => machineHints(this.mainCode()));
  readonly roles = once(() => new Roles(this.tree, this.layout, this.mainCode()));
  private readonly groupedRoles = once(() => {
    const { roles = [], madeUp: { roles: guessed = [] } = {} } = this.settings;
    const all = [
      ...guessed.flatMap((group) =>
        this.roles()
          .nodesOf(group)
          .map((node) => ({ ...node, isMadeUp: true })),
      ),
      ...roles.flatMap((group) =>
        this.roles()
          .nodesOf(group)
          .map((node) => ({ ...node, isMadeUp: false })),
      ),
    ];
    return new Map(all.map((node) => [node.name, node]));
  });
  private readonly settingsIn = remembered((environment: string): CompileSettings => {
    if (environment === this.layout.environment) return this.compileSettings;
    const other = new Discovery(this.tree, { ...this.settings, environment, puppet: this.puppet });
    other.check();
    return other.compileSettings;
  });
  private readonly siteFacts = once(() => testFacts(this.tree, this.testFactsFiles(), this.mainCode()));
  private readonly check = once(() => checkSettings(this.tree, this.layout, this.settings));
  private readonly listed = once(() => this.listNodes());
  private readonly resolvedSettings = once(() => this.resolveSettings());

  readonly detectedDialect = once((): DetectedDialect =>
    detectDialect(this.tree, this.layout, this.sample(), this.facts.sample()),
  );

  /** The same version, often far sooner. */
  readonly briefDialect = once(
    (): BriefDialect =>
      reportedDialect(this.tree, this.layout, this.sample(), this.facts.sample()) ?? this.detectedDialect(),
  );

  readonly likeliestPreset = once(() => presetFor(this.tree, this.layout, this.sample(), this.puppet));

  /** For nodes that have no facts of their own. */
  readonly preset = once((): string => {
    const { facts, agreed } = this.settings;
    return facts !== undefined && isPreset(facts) ? facts : (agreed?.preset ?? this.likeliestPreset());
  });

  /** What is added to a preset. */
  readonly testFactsFiles = once(() => testFactsFiles(this.tree, this.layout.root));

  /** Those that show without compiling. A hidden node is known, and so is no gap. */
  readonly gaps = once((): FleetGap[] => [
    ...fleetGaps(this, [...this.listed().values()], this.definitions()),
    ...siteGaps(this.site),
  ]);

  constructor(
    readonly tree: SourceTree,
    settings: SnapshotSettings,
    /** Where there is one, its nodes are the fleet. */
    readonly site?: SiteSnapshot,
  ) {
    this.layout = detectLayout(tree, settings);
    const saved = FactsStore.open(tree, this.layout.root, settings.facts);
    this.facts = site ? new SiteFacts(site, saved) : saved;
    this.classifications = new Classifications(tree, this.layout.root, settings.enc, site);
    // Bad facts are reported when a node is compiled.
    this.settings = withMadeUpRules(settings, () => attempt(this.detectedDialect));
  }

  get hasPuppetCode(): boolean {
    return this.layout.kind !== 'none' || this.tree.kind(this.layout.manifest) !== undefined;
  }

  get puppet(): PuppetVersion {
    return this.settings.puppet ?? this.settings.agreed?.puppet ?? this.briefDialect().version;
  }

  /** Whether one saved file gives every node its facts. */
  get sharesFacts(): boolean {
    return !this.facts.namesItsNodes && this.settings.facts !== undefined && !isPreset(this.settings.facts);
  }

  get compileSettings(): CompileSettings {
    return this.resolvedSettings();
  }

  nodes(): KnownNode[] {
    const { nodes, madeUp } = this.settings;
    return [...this.listed().values()].filter(
      ({ name }) => !(entriesFor(nodes, name).hidden ?? entriesFor(madeUp?.nodes, name).hidden),
    );
  }

  nodeNames(): string[] {
    return this.nodes().map(({ name }) => name);
  }

  /** The role class that a node stands for, if it is no machine. */
  roleClassOf(name: string): string | undefined {
    const origin = this.listed().get(name)?.origin;
    if (origin === 'role')
      return (this.groupedRoles().get(name) ?? this.roles().sampleNamed(name))?.className;
    return origin === 'class' &&
      this.roles()
        .classes()
        .some((each) => each.name === name)
      ? name
      : undefined;
  }

  /** That class, or else those that Hiera lists for the role. */
  classesOfRole(name: string): string[] {
    const className = this.roleClassOf(name);
    const { origin, place } = this.listed().get(name) ?? {};
    if (className !== undefined) return [className];
    return origin === 'role' && place?.file !== undefined ? this.roles().classesListedIn(place.file) : [];
  }

  /** Whether saved facts or a classifier's output say which machines there are. */
  get knowsMachines(): boolean {
    return this.facts.namesItsNodes || this.classifications.nodes().length > 0;
  }

  /** By their Hiera files, which may be named for the host alone. */
  unknownNodesWithData(): Map<string, string> {
    const known = new Set([...this.listed().keys()].flatMap(shortenings));
    return new Map(
      nodesWithData(this.tree, this.layout).flatMap(({ name, place: { file } }) =>
        file === undefined || known.has(name) ? [] : [[file, name]],
      ),
    );
  }

  /** An answer about only some of the nodes claims nothing about the others, known or not. */
  gapsAround(nodes: readonly string[]): FleetGap[] {
    const asked = new Set(nodes);
    const isWholeFleet = this.nodeNames().every((name) => asked.has(name));
    return this.gaps().filter(({ code }) => isWholeFleet || code !== 'node-not-known');
  }

  /** A stand-in among other targets, such as a class of parameters or a bare `node default`, hides nothing by being empty. */
  mayBeEmpty(name: string): boolean {
    const origin = this.listed().get(name)?.origin;
    if (origin === 'class' || origin === 'manifest') return true;
    if (origin !== 'default' || this.listed().size === 1) return false;
    const { hasBareDefault, nodes } = this.definitions();
    return hasBareDefault || nodes.length === 0;
  }

  /** Fails with `unknown-node`, `bad-facts` or `bad-settings`. */
  target(name: string, madeUp = this.settings.madeUp): CompileInputs {
    this.check();
    const grouped = this.groupedRoles().get(name);
    const role = grouped && this.listed().get(name)?.origin === 'role' ? grouped : undefined;
    const own = layeredNode({ facts: role?.facts }, entriesFor(this.settings.nodes, name));
    const guess = entriesFor(madeUp?.nodes, name);
    const stored = own.facts === undefined ? this.facts.of(name) : this.storedIn(own.facts, name);
    const isPlain = !role && stored !== undefined && (this.facts.namesItsNodes || !this.hasOtherTargets());
    const origin = isPlain ? 'facts' : (this.listed().get(name)?.origin ?? this.admit(name));
    const certname = origin === 'class' || origin === 'manifest' ? DEFAULT_NODE : name;
    const isPlatformOpen = !stored && own.facts === undefined && !isPreset(this.settings.facts ?? '');
    const platform = isPlatformOpen ? guess.facts : own.facts;
    const saved = isPlatformOpen && platform !== undefined ? this.storedIn(platform, name) : stored;
    const preset = platform !== undefined && isPreset(platform) ? platform : undefined;
    const given = saved ? this.asSent(saved.facts) : this.madeUpFacts(preset ?? this.preset(), certname);
    const known = withDefaults(given, this.settings.factDefaults);
    // A guess may add to what a machine reported, but not change it.
    const facts = (stored ? withDefaults : withOverrides)(known, guess.factOverrides);
    const classified = this.classifications.of(name);
    const claims = origin === 'role' ? (role ?? this.roles().sampleNamed(name))?.claims : undefined;
    const trusted = mergedTrusted(guess.trusted, saved?.trusted, claims?.trusted, own.trusted);
    const overrides = [claims?.factOverrides, this.settings.factOverrides, own.factOverrides];
    const hasOldTrusted =
      this.puppet === '3' && (this.settings.trustedNodeData ?? this.layout.trustedNodeData);
    const guesses = { ...madeUp, stubs: { ...madeUp?.stubs, ...guess.stubs } };
    const isMadeUp =
      role?.isMadeUp ||
      guessesHowCodeIsRead(this.settings, guesses) ||
      (isPlatformOpen && platform !== undefined) ||
      !isDeepStrictEqual(facts, known) ||
      NODE_GUESSES.some((setting) => guess[setting] !== undefined);
    const node: NodeInput = {
      name: certname,
      facts: overrides.reduce<JsonObject>(withOverrides, facts),
      ...(saved?.isImported && { hasImportedFacts: true }),
      ...(saved?.guessedAt && { factsGuessedAt: saved.guessedAt }),
      trusted,
      classes: {
        ...(origin === 'class' && { [name]: {} }),
        ...claims?.classes,
        ...guess.classes,
        ...classified?.classes,
        ...own.classes,
      },
      ...(classified?.isImported && {
        importedClasses: Object.keys(classified.classes),
        importedParameters: Object.keys(classified.parameters),
      }),
      parameters: {
        ...(hasOldTrusted && { trusted: { authenticated: 'remote', certname, extensions: {}, ...trusted } }),
        ...guess.parameters,
        ...classified?.parameters,
        ...own.parameters,
      },
      ignoreNodeDefinitions:
        [own, guess, claims].find((each) => each?.ignoreNodeDefinitions !== undefined)
          ?.ignoreNodeDefinitions ?? origin === 'class',
      ...(isMadeUp && { isMadeUp }),
    };
    const shared = this.settingsIn(own.environment ?? guess.environment ?? this.layout.environment);
    const settings = withStandIns(this.tree, origin === 'manifest' ? { ...shared, manifest: name } : shared, {
      confirmed: {
        stubFiles: this.settings.stubFiles,
        stubs: { ...claims?.stubs, ...shared.stubs, ...own.stubs },
      },
      madeUp: guesses,
    });
    const factsSource = saved?.source ?? preset ?? this.preset();
    return {
      node,
      settings,
      factsSource,
      hasRealFacts: !!stored && !role && !this.sharesFacts,
      isPlatformOpen,
    };
  }

  private storedIn(source: string, name: string): StoredFacts | undefined {
    return FactsStore.open(this.tree, '', source).of(name);
  }

  private asSent(saved: JsonObject): JsonObject {
    return DIALECTS[this.puppet].legacyFacts ? withLegacyFacts(saved) : saved;
  }

  private madeUpFacts(preset: string, certname: string): JsonObject {
    return { ...this.siteFacts(), ...presetFacts(preset, certname, this.puppet, this.hints()) };
  }

  private hasOtherTargets(): boolean {
    return this.tree.kind(this.layout.manifest) === undefined;
  }

  /** A name that is on no list will do if nothing says which nodes there are, and the code has a place for it. */
  private admit(name: string): 'definition' {
    if (!this.facts.namesItsNodes) {
      const { acceptsAnyName, patterns } = this.definitions();
      const fits =
        patterns.some((pattern) => matchRegex(pattern, name)) || this.listed().has(name.replace(/\..*/, ''));
      if (acceptsAnyName || fits || this.settings.facts !== undefined) return 'definition';
    }
    const names = this.nodeNames();
    const advice = names.find((each) => each.startsWith(`${name}.`)) ?? closestName(name, names);
    const known = names.length > 0 ? `The known nodes are ${someOf(names)}.` : 'No node is known.';
    throw new FailureError(
      'unknown-node',
      `There is no node '${name}'. ${advice ? `Did you mean '${advice}'?` : known}`,
    );
  }

  private listNodes(): Map<string, KnownNode> {
    this.check();
    const fromSettings = Object.keys(this.settings.nodes ?? {})
      .filter((key) => !isNamePattern(key))
      .map((name): KnownNode => ({ name, origin: 'settings', place: {} }));
    const grouped = [...this.groupedRoles().values()];
    const replaced = new Set(grouped.flatMap(({ className, sampleName }) => [className, sampleName]));
    const isReplaced = ({ name, origin }: KnownNode): boolean =>
      (origin === 'role' || origin === 'class') && replaced.has(name);
    const found = [
      ...this.ungroupedNodes().filter((node) => !isReplaced(node)),
      ...grouped.map(({ name, origin, place }) => ({ name, origin, place })),
    ];
    const nodes = new Map<string, KnownNode>();
    for (const node of [...found, ...fromSettings]) if (!nodes.has(node.name)) nodes.set(node.name, node);
    return nodes;
  }

  private ungroupedNodes(): readonly KnownNode[] {
    if (this.facts.namesItsNodes) return this.facts.nodes();
    return this.hasOtherTargets() ? otherTargets(this.tree, this.layout) : nodesInCode(this);
  }

  private resolveSettings(): CompileSettings {
    const { kind, root, environments, serverFolders, classifier, trustedNodeData, ...found } = this.layout;
    const { eyamlKeys = [] } = this.settings;
    const chosen = PASSED_ON.map((name) => [name, this.settings[name]]);
    return {
      ...DEFAULT_SETTINGS,
      ...found,
      ...Object.fromEntries(chosen.filter(([, value]) => value !== undefined)),
      puppet: this.puppet,
      release: releaseOf(this.puppet, this.facts),
      timeLimitSeconds: compileSeconds(),
      shortcuts: shortcuts(),
      manifest: this.mainManifest(),
      ...(this.puppet === '3' &&
        isFolder(this.tree, '', this.mainManifest()) && { readsManifestFolder: true }),
      ...(isFolder(this.tree, STAND_INS_FOLDER, 'functions') && {
        standInFunctions: `${STAND_INS_FOLDER}/functions`,
      }),
      eyamlKeys: eyamlKeys.map((path) => readUserFile(path, 'eyaml key')),
    };
  }

  private mainManifest(): string {
    const isOpen = this.puppet === '3' && this.settings.manifest === undefined;
    return isOpen ? mainManifestOfPuppet3(this.tree, this.layout) : this.layout.manifest;
  }
}
