import type { ClassDefinition, DefineDefinition, Definition, Program } from '../../language/ast';
import { checkAutoloadedManifest } from '../../language';
import { childOf, filesBelowWithoutLinks, pathWithin } from '../../source';
import { PuppetError } from '../../values';
import { type EvaluationError, failure, relatedAt, Skip } from '../evaluation/problems';
import type { Declarable } from '../model';
import type { DataTypes } from './data-types';
import type { Functions } from './functions';
import { importedFiles } from './imports';
import type { Library } from './library';
import type { LoadedDefinition } from './loaded-definition';
import type { LoaderHost } from './loader-host';
import type { Module } from './module-path';
import { Nodes } from './nodes';
import { loadProgram } from './programs';

const builtInClass = (name: string): LoadedDefinition => ({
  kind: 'class',
  name,
  moduleName: undefined,
  syntax: undefined,
  parameters: [],
  bodies: [],
  parentName: undefined,
});

/** `a::b` gives `a::b`, then `a`. */
function namespacesOf(name: string): string[] {
  const segments = name === '' ? [] : name.split('::');
  return segments.map((_, dropped) => segments.slice(0, segments.length - dropped).join('::'));
}

/** For `a::b::c`: the module's `init.pp`, which is always loaded first, then `b/c.pp`, then `b.pp`. */
function homeOf(name: string): { moduleName: string; files: string[] } {
  const [moduleName = '', ...rest] = name.split('::');
  const isValid = rest.every((segment) => /^[-\w]+$/.test(segment));
  const stems = isValid ? ['init', ...namespacesOf(rest.join('::'))] : [];
  return { moduleName, files: stems.map((stem) => `manifests/${stem.replaceAll('::', '/')}.pp`) };
}

/** Manifests whose definitions an earlier compile found to belong in this module. */
const wellPlacedManifests = (): WeakMap<Program, Module> => new WeakMap();

/** Classes, defines and nodes. A module's are loaded when they are first asked for by name. */
export class Definitions {
  readonly main = builtInClass('');
  readonly settings = builtInClass('settings');
  readonly nodes: Nodes;
  private readonly byName = new Map([this.main, this.settings].map((known) => [known.name, known]));
  private readonly loadedFiles = new Set<string>();
  /** Those whose imports are being loaded. */
  private readonly importers = new Set<string>();
  private readonly brokenFiles = new Set<string>();
  private readonly searched = new Map<Declarable, readonly string[]>();

  constructor(
    private readonly host: LoaderHost,
    private readonly library: Library,
    private readonly functions: Functions,
    private readonly dataTypes: DataTypes,
  ) {
    this.nodes = new Nodes(host);
  }

  loadMainManifest(): void {
    const { tree, settings, dialect, log } = this.host;
    const { manifest } = settings;
    const kind = tree.kind(manifest);
    if (kind === undefined) return;
    const site = childOf(manifest, 'site.pp');
    let files = [manifest];
    const readsSiteAlone = dialect.mainManifest === 'site.pp' && !settings.readsManifestFolder;
    if (kind === 'directory' && readsSiteAlone && tree.kind(site) === 'file') files = [site];
    else if (kind === 'directory')
      files = filesBelowWithoutLinks(tree, manifest).filter(isMainManifestFile).sort();
    for (const file of files) log.attempt(undefined, undefined, () => this.load(file, undefined));
  }

  /** `from` is the definition whose code uses the name. */
  findClass(name: string, from: Declarable): LoadedDefinition | undefined {
    return this.find('class', name, from);
  }

  findDefine(name: string, from: Declarable): LoadedDefinition | undefined {
    return this.find('define', name, from);
  }

  /** Puppet 3's `search()`. */
  addNamespaces(from: Declarable, namespaces: readonly string[]): void {
    this.searched.set(from, [
      ...(this.searched.get(from) ?? []),
      ...namespaces.map((each) => each.toLowerCase()),
    ]);
  }

  addEmptyClass(name: string): void {
    if (this.byName.has(name)) throw new PuppetError('duplicate-definition', `'${name}' is already defined.`);
    this.byName.set(name, builtInClass(name));
  }

  isBroken(path: string): boolean {
    return this.brokenFiles.has(path);
  }

  /** Candidates for what `name` was meant to be. */
  names(name: string): string[] {
    const modules = this.host.modules.all().map((module) => module.name);
    return [...this.byName.keys(), ...modules, ...this.library.neighboursOf('manifests', name)];
  }

  private find(kind: 'class' | 'define', written: string, from: Declarable): LoadedDefinition | undefined {
    const known = this.host.dialect.relativeNames ? undefined : this.byName.get(written);
    if (known) return known.kind === kind ? known : undefined;
    for (const name of this.candidates(written.toLowerCase(), from)) {
      if (!this.byName.has(name)) this.autoload(name);
      const found = this.byName.get(name);
      if (found?.kind === kind) return found;
    }
    return undefined;
  }

  private candidates(name: string, from: Declarable): string[] {
    if (name.startsWith('::')) return [name.slice(2)];
    if (!this.host.dialect.relativeNames || name === '') return [name];
    const own = from.kind === 'node' ? [] : namespacesOf(from.name).slice(from.kind === 'define' ? 1 : 0);
    const within = (namespace: string): string => `${namespace}::${name}`;
    return [...own.map(within), name, ...(this.searched.get(from) ?? []).flatMap(namespacesOf).map(within)];
  }

  private autoload(name: string): void {
    const { tree, modules } = this.host;
    const { moduleName, files } = homeOf(name);
    const module = modules.load(moduleName);
    if (!module) return;
    const paths = files.map((file) => childOf(module.path, file));
    for (const path of paths) {
      if (tree.kind(path) === 'file') this.load(path, module);
      if (path !== paths[0] && this.byName.has(name)) return;
    }
    // The definition may be what the syntax error swallowed.
    const own = paths[1] ?? paths[0] ?? '';
    if (!this.byName.has(name) && this.brokenFiles.has(own)) throw new Skip();
  }

  private load(path: string, module: Module | undefined): void {
    if (this.loadedFiles.has(path)) return;
    this.loadedFiles.add(path);
    const { log } = this.host;
    const { program, broken } = loadProgram(this.host, path, 'manifest');
    if (broken) this.brokenFiles.add(path);
    else if (module) this.checkPlacement(program, module);
    this.importers.add(path);
    for (const pattern of program.imports.flatMap(({ patterns }) => patterns)) {
      log.attempt(pattern, undefined, () => {
        const imported = importedFiles(this.host, pattern.value, path);
        const loop = imported.files.find((file) => this.importers.has(file));
        for (const file of imported.files) this.load(file, imported.module);
        // Puppet 2, for which dynamic scope stands, passed over such a file.
        if (loop !== undefined && !this.host.dialect.dynamicScope)
          throw new PuppetError('import', `Import loop: '${pattern.value}' leads back to ${loop}.`);
      });
    }
    this.importers.delete(path);
    for (const definition of program.definitions) {
      log.attempt(definition, undefined, () => this.register(definition, module?.name));
    }
    for (const definition of broken || module ? [] : program.definitions)
      this.checkParameterTypes(definition);
    // Code that arrives once the main manifest has begun to run is never reached, as in Puppet.
    this.main.bodies.push(program.body);
  }

  /**
   * Puppet looks these up as it loads a definition, whether or not that is ever declared. In a module it
   * fails only the first compile after a reload, and then passes over the file, so those are left alone.
   */
  private checkParameterTypes(definition: Definition): void {
    const { host } = this;
    if (definition.kind !== 'class' && definition.kind !== 'define') return;
    for (const { type } of definition.parameters) {
      if (type) host.log.check(type, () => host.checkType(type));
    }
  }

  private checkPlacement(program: Program, module: Module): void {
    const wellPlaced = this.host.tree.caches.of(wellPlacedManifests);
    const earlier = wellPlaced.get(program);
    if (earlier?.name === module.name && earlier.path === module.path) return;
    const pathInManifests = pathWithin(childOf(module.path, 'manifests'), program.source.path);
    if (pathInManifests === undefined) return;
    const { log, dialect } = this.host;
    const faults = checkAutoloadedManifest(
      program,
      { moduleName: module.name, pathInManifests },
      dialect.grammar,
    );
    for (const fault of faults) log.addDiagnostic(fault);
    if (faults.length === 0) wellPlaced.set(program, module);
  }

  private register(definition: Definition, moduleName: string | undefined): void {
    switch (definition.kind) {
      case 'function':
        return this.functions.register(definition);
      case 'type-alias':
        return this.dataTypes.register(definition);
      case 'node':
        return this.nodes.register(definition, moduleName, (name) => this.byName.get(name));
      default:
        return this.registerNamed(definition, moduleName);
    }
  }

  private registerNamed(syntax: ClassDefinition | DefineDefinition, moduleName: string | undefined): void {
    const { kind, parameters, body } = syntax;
    const name = syntax.name.toLowerCase();
    const parentName = kind === 'class' ? syntax.parent?.text : undefined;
    const sharesNames = kind === 'class' && !this.host.dialect.nodesMayShareNames;
    const earlier = this.byName.get(name) ?? (sharesNames ? this.nodes.named(name) : undefined);
    if (!earlier) {
      const loaded = { kind, name, moduleName, syntax, parameters, bodies: [body], parentName };
      this.byName.set(name, loaded);
      this.host.history.definitions.push(loaded);
      return;
    }
    const parentsAgree = !parentName || !earlier.parentName || parentName === earlier.parentName;
    const merges = this.host.dialect.mergesClasses && kind === 'class' && earlier.kind === 'class';
    if (!merges || !parentsAgree) throw redefinition(syntax, earlier);
    earlier.bodies.push(body);
    earlier.parentName ??= parentName;
  }
}

const isMainManifestFile = (path: string): boolean => path.endsWith('.pp') && !/(^|\/)\.[^./]/.test(path);

function redefinition(syntax: ClassDefinition | DefineDefinition, earlier: Declarable): EvaluationError {
  return failure(
    syntax.nameSpan,
    'duplicate-definition',
    `'${syntax.name}' is already defined as a ${earlier.kind}.`,
    {
      related: relatedAt(earlier.syntax, 'First defined here'),
    },
  );
}
