/** What a plugin is for, and which facts, types and functions load it. */
import * as Ruby from '@ruby/prism/src/nodes.js';
import type { ModulePath } from '../../../compiler/loading';
import { nodesBelow, parseRuby } from '../../../ruby/parse';
import { baseName, childOf, filesBelow, pathWithin, type SourceTree } from '../../../source';
import type { AgentCode } from './edit';
import { dataKeys } from './parts';

interface Plugin {
  file: string;
  /** Within its module. */
  path: string;
}

/** The names in one Ruby file that tie it to others. */
interface Links {
  addedFacts: string[];
  usedFacts: string[];
  usedTypes: string[];
  /** The literal end of each required path. */
  required: string[];
}

const KINDS: [RegExp, AgentCode['kind']][] = [
  [/^facts\.d\//, 'external-fact'],
  [/^lib\/facter\/[^/]+\.rb$/, 'fact'],
  [/^lib\/puppet\/type\/([^/]+)\.rb$/, 'type'],
  [/^lib\/puppet\/provider\/([^/]+)\/[^/]+\.rb$/, 'provider'],
  [/^lib\/puppet\/(?:parser\/)?functions\/(.+)\.rb$/, 'function'],
];
const SERVER_FOLDERS = /^lib\/(hiera|puppet\/(parser|functions|datatypes))\//;

/** `name` is that of the type or function. */
function purposeOf({ path }: Plugin): { kind: AgentCode['kind']; name?: string } {
  const [pattern, kind = 'library'] = KINDS.find(([each]) => each.test(path)) ?? [];
  return { kind, name: pattern?.exec(path)?.[1]?.replaceAll('/', '::') };
}

const literalOf = (node: Ruby.Node | undefined): string[] =>
  node instanceof Ruby.StringNode || node instanceof Ruby.SymbolNode ? [node.unescaped.value] : [];

function linksIn(program: Ruby.Node): Links {
  const links: Links = { addedFacts: [], usedFacts: [], usedTypes: [], required: [] };
  for (const call of nodesBelow(program)) {
    if (!(call instanceof Ruby.CallNode) || !call.arguments_) continue;
    const { name, receiver, arguments_: args } = call;
    const first = literalOf(args.arguments_[0]);
    const literals = (): string[] => [...nodesBelow(args)].flatMap(literalOf);
    const isConstant = receiver instanceof Ruby.ConstantReadNode || receiver instanceof Ruby.ConstantPathNode;
    const owner = isConstant ? receiver.name : undefined;
    if (owner === 'Facter') {
      if (['add', 'define_fact'].includes(name)) links.addedFacts.push(...first);
      if (['value', 'fact', '[]'].includes(name)) links.usedFacts.push(...first);
    } else if (owner === 'Type' && name === 'type') links.usedTypes.push(...first);
    else if (['confine', 'defaultfor'].includes(name)) links.usedFacts.push(...literals());
    else if (['require', 'require_relative', 'load'].includes(name)) {
      const steps = literals().flatMap((text) => text.split('/'));
      const named = steps.filter((step) => !['', '.', '..'].includes(step));
      links.required.push(named.join('/').replace(/\.rb$/, ''));
    }
  }
  return links;
}

/** The plugins of one side. */
export class Plugins {
  private readonly links = new Map<string, Links>();
  private readonly users = new Map<string, Plugin[]>();
  private everyPlugin: Plugin[] | undefined;

  constructor(
    private readonly tree: SourceTree,
    private readonly modules: ModulePath,
  ) {}

  describe(plugin: Plugin): AgentCode {
    const reached = new Map([[plugin.file, plugin]]);
    for (const each of reached.values()) for (const user of this.usersOf(each)) reached.set(user.file, user);
    const all = [...reached.values()];
    const named = (...kinds: AgentCode['kind'][]): string[] => [
      ...new Set(all.map(purposeOf).flatMap(({ kind, name }) => (kinds.includes(kind) && name) || [])),
    ];
    const facts = [...new Set(all.flatMap((each) => this.factsOf(each)))];
    const runsOnAgents = all.some((each) => !['function', 'library'].includes(purposeOf(each).kind));
    return {
      kind: purposeOf(plugin).kind,
      facts,
      types: plugin.path.startsWith('lib/augeas/') ? ['augeas'] : named('type', 'provider'),
      functions: named('function'),
      isServerCode: !runsOnAgents && all.some(({ path }) => SERVER_FOLDERS.test(path)),
    };
  }

  /** A program among the external facts tells its names only when it runs. */
  private factsOf(plugin: Plugin): string[] {
    const { file } = plugin;
    if (purposeOf(plugin).kind !== 'external-fact') return this.linksOf(plugin)?.addedFacts ?? [];
    if (!file.endsWith('.txt')) return dataKeys(this.tree, file);
    const lines = (this.tree.readText(file) ?? '').split('\n');
    return lines.flatMap((line) => (line.includes('=') ? line.slice(0, line.indexOf('=')).trim() : []));
  }

  /** Those that require it, read its facts or inherit from its type's providers. */
  private usersOf(plugin: Plugin): Plugin[] {
    const known = this.users.get(plugin.file);
    if (known) return known;
    const { kind, name } = purposeOf(plugin);
    const facts = this.factsOf(plugin);
    const types = name !== undefined && (kind === 'type' || kind === 'provider') ? [name] : [];
    const feature = `/${plugin.path.replace(/\.rb$/, '')}`;
    const words = [baseName(feature), ...facts, ...types];
    const users = this.all().filter((other) => {
      // A literal stands in the text, so a file without any of these words need not be parsed.
      const text = this.tree.readText(other.file) ?? '';
      const links = words.some((word) => text.includes(word)) ? this.linksOf(other) : undefined;
      return (
        links?.required.some((path) => feature.endsWith(`/${path}`)) ||
        links?.usedFacts.some((fact) => facts.includes(fact)) ||
        (purposeOf(other).kind === 'provider' && links?.usedTypes.some((type) => types.includes(type)))
      );
    });
    this.users.set(plugin.file, users);
    return users;
  }

  private linksOf({ file }: Plugin): Links | undefined {
    if (!this.links.has(file) && file.endsWith('.rb')) {
      const program = parseRuby(this.tree.readText(file) ?? '')?.program;
      if (program) this.links.set(file, linksIn(program));
    }
    return this.links.get(file);
  }

  private all(): Plugin[] {
    return (this.everyPlugin ??= this.modules.all().flatMap((module) =>
      filesBelow(this.tree, childOf(module.path, 'lib'))
        .filter((file) => file.endsWith('.rb'))
        .map((file) => ({ file, path: pathWithin(module.path, file) ?? file })),
    ));
  }
}
