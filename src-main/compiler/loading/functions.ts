import type { FunctionDefinition } from '../../language/ast';
import { PUPPET_7_GRAMMAR, SourceFile } from '../../language';
import { invalidByteAt, whyNotUtf8 } from '../../source';
import { QUERY_MODULE_FUNCTIONS, SERVER_FUNCTIONS } from '../catalog-functions/puppetdb';
import type { CallContext, PuppetFunction } from '../context';
import { failure, relatedAt } from '../evaluation/problems';
import { builtinNames, findBuiltin } from '../functions';
import type { FileOrigin } from '../model';
import type { Library } from './library';
import type { LoaderHost } from './loader-host';
import { loadSoleDefinition } from './programs';

const MODERN = 'lib/puppet/functions';
const LEGACY = 'lib/puppet/parser/functions';

/** Finds functions by name. A built-in wins over a module's. */
export class Functions {
  private readonly loaded = new Map<string, PuppetFunction>();
  private readonly owners = new Map<string, readonly string[]>();
  private readonly legacy = new Map<string, PuppetFunction | undefined>();
  private readonly inManifests = new Map<string, FunctionDefinition>();

  constructor(
    private readonly host: LoaderHost,
    private readonly library: Library,
  ) {}

  /** A function that stands in a manifest rather than in a file of its own. */
  register(definition: FunctionDefinition): void {
    const { name, nameSpan } = definition;
    const earlier = this.inManifests.get(name);
    const known = this.loaded.get(name);
    const isTaken = known && !this.standInFor(name) && !this.stubFor(name);
    if (earlier || isTaken || findBuiltin(name, this.host.dialect)) {
      throw failure(nameSpan, 'duplicate-definition', `There is already a function named '${name}'.`, {
        related: relatedAt(earlier?.nameSpan, 'First defined here'),
      });
    }
    this.inManifests.set(name, definition);
    this.loaded.set(name, known ?? this.host.functionOf(definition));
  }

  find(written: string, context: CallContext): PuppetFunction | undefined {
    const known = this.loaded.get(written);
    if (known) return known;
    const name = written.replace(/^::/, '').toLowerCase();
    const found =
      this.loaded.get(name) ??
      this.standInFor(name) ??
      this.stubFor(name) ??
      findBuiltin(name, this.host.dialect) ??
      this.load(name, context) ??
      SERVER_FUNCTIONS.get(name);
    if (found) this.loaded.set(name, found).set(written, found);
    return found;
  }

  /** The modules that have this function, unless it is a 3.x one or belongs to all code. */
  modulesOf(written: string): readonly string[] {
    const owners = this.owners.get(written) ?? this.searchOwners(written.replace(/^::/, '').toLowerCase());
    this.owners.set(written, owners);
    return owners;
  }

  private searchOwners(name: string): string[] {
    const { library, host } = this;
    if (this.inManifests.has(name) || findBuiltin(name, host.dialect) || this.stubFor(name)) return [];
    const own =
      library.namespacedFile(MODERN, name, '.rb') ?? library.namespacedFile('functions', name, '.pp');
    return (own ? [own] : library.rubyFiles(MODERN, name)).flatMap(
      (file) => host.modules.owning(file)?.name ?? [],
    );
  }

  /** For code that cannot see the newer function of this name. */
  findLegacy(name: string, context: CallContext): PuppetFunction | undefined {
    if (!this.legacy.has(name))
      this.legacy.set(name, this.loadRuby(name, this.library.rubyFiles(LEGACY, name)[0], context));
    return this.legacy.get(name);
  }

  /** Whether `find` has anything to load. This loads nothing. */
  exists(written: string): boolean {
    const { library, host } = this;
    const name = written.replace(/^::/, '').toLowerCase();
    if (this.loaded.has(name) || findBuiltin(name, host.dialect)) return true;
    if (this.stubFor(name) || SERVER_FUNCTIONS.has(name) || library.rubyFiles(LEGACY, name).length > 0)
      return true;
    if (host.dialect.functions === 'legacy') return false;
    const file =
      library.namespacedFile(MODERN, name, '.rb') ??
      library.namespacedFile('functions', name, '.pp') ??
      library.rubyFiles(MODERN, name)[0];
    return file !== undefined;
  }

  /** Why `find` does not give a function that is there. */
  whyIgnored(name: string): string | undefined {
    return name.includes('::') ? this.host.modules.whyIgnored(name) : this.library.whyIgnored(MODERN, name);
  }

  /** Candidates for what `name` was meant to be. */
  names(name: string): string[] {
    const { library } = this;
    return [
      ...builtinNames(this.host.dialect),
      ...this.loaded.keys(),
      ...library.rubyNames(MODERN),
      ...library.rubyNames(LEGACY),
      ...library.neighboursOf('functions', name),
    ];
  }

  /** It is Catwalk's alone, so it is in today's language also where the codebase is for Puppet 3. */
  private standInFor(name: string): PuppetFunction | undefined {
    const { host } = this;
    const folder = host.settings.standInFunctions;
    const file = folder && `${folder}/${name.replaceAll('::', '/')}.pp`;
    if (!file || host.tree.kind(file) !== 'file') return undefined;
    return host.functionOf(loadSoleDefinition(host, file, 'function', name, PUPPET_7_GRAMMAR));
  }

  /** A stub under `name()` answers every call, for a function of the site's that works only on the server. */
  private stubFor(name: string): PuppetFunction | undefined {
    const key = `${name}()`;
    if (!Object.hasOwn(this.host.settings.stubs, key)) return undefined;
    const message = `${key} is not run; it has a stub.`;
    return { call: (context) => context.unknown({ kind: 'command', key, message }, null) };
  }

  private load(name: string, context: CallContext): PuppetFunction | undefined {
    const { library, host } = this;
    if (host.dialect.functions === 'legacy')
      return this.loadRuby(name, library.rubyFiles(LEGACY, name)[0], context);
    const ruby = library.namespacedFile(MODERN, name, '.rb');
    if (ruby) return this.loadRuby(name, ruby, context);
    const puppet = library.namespacedFile('functions', name, '.pp');
    if (puppet) return host.functionOf(loadSoleDefinition(host, puppet, 'function', name));
    return this.loadRuby(name, this.unqualifiedFile(name, context), context);
  }

  /** The caller's own module is asked first; within one module, the newer API wins. */
  private unqualifiedFile(name: string, { source, dialect }: CallContext): string | undefined {
    const modern = this.library.rubyFiles(MODERN, name);
    const modernWins = dialect.rubyApi < 6 && modern.length > 0;
    const files = modernWins ? modern : [...modern, ...this.library.rubyFiles(LEGACY, name)];
    if (files.length < 2) return files[0];
    const { modules } = this.host;
    const rank = (file: string): number => {
      const module = modules.owning(file);
      return !module ? -2 : module.name === source.moduleName ? -1 : modules.all().indexOf(module);
    };
    return files.toSorted((one, other) => rank(one) - rank(other))[0];
  }

  /** Ruby would pass over any bytes in a comment, but Puppet first searches the file with a regular expression. */
  private requireUtf8(file: string): void {
    const source = new SourceFile(file, this.host.tree.readText(file) ?? '');
    const start = invalidByteAt(source.text);
    if (start === undefined) return;
    throw failure(
      { source, start, end: start + 1 },
      'syntax',
      `Wrong encoding: ${whyNotUtf8(source.text, start)}`,
    );
  }

  private loadRuby(name: string, file: string | undefined, context: CallContext): PuppetFunction | undefined {
    if (file === undefined) return undefined;
    const asksPuppetDb = QUERY_MODULE_FUNCTIONS.get(name);
    if (asksPuppetDb) return asksPuppetDb;
    const api = file.endsWith(`${LEGACY}/${name}.rb`) ? 'legacy' : 'modern';
    if (api === 'modern') this.requireUtf8(file);
    const loaded = context.ruby.loadFunction(context, name, file, api);
    const origin: FileOrigin = { origin: 'file', role: 'function', file };
    return {
      returnsValue: loaded.returnsValue,
      identity: loaded.identity && `${file} ${loaded.identity}`,
      isRubyCode: true,
      isLegacy: api === 'legacy',
      call(caller, args, block) {
        caller.origins.add(origin);
        return loaded.call(caller, args, block);
      },
    };
  }
}
