/** Whether a piece of code or data reads one fact. */
import { remembered } from '../../../../src-shared/collections';
import { structuredPathOf } from '../../../compiler';
import type { DataOrigin } from '../../../compiler/model';
import type { Expression } from '../../../language/ast';
import { walk, type SyntaxNode } from '../../../language';
import { languageOf } from '../../editor/workspace';
import { filesFor, hieraLevels, variablesIn } from '../../hiera-levels';
import { textsIn } from '../../secrets/texts';
import { calleeOf, type CodeBehind } from '../code-behind';
import { isOrigin, type Vertex } from '../dependencies';
import { entryIn } from './data-entries';

/** `possibly`: it takes a hash that holds the fact. */
export type Reading = 'surely' | 'possibly' | undefined;

type Path = readonly string[];

/** `osfamily` and `facts.os.family` are one fact. */
function canonical(written: Path): Path {
  const [root, ...rest] = written[0] === 'facts' ? written.slice(1) : written;
  return root === undefined ? [] : [...(structuredPathOf(root) ?? [root]), ...rest];
}

const dotted = (text: string): Path =>
  text
    .replace(/^::/, '')
    .split('.')
    .map((name) => name.replace(/^['"]|['"]$/g, ''));

const strongest = (readings: readonly Reading[]): Reading =>
  readings.includes('surely') ? 'surely' : readings.find(Boolean);

const literalOf = (node: Expression | undefined): string | undefined =>
  node?.kind === 'string' || node?.kind === 'word' ? node.value : undefined;

/** The keys that `parent` goes on to take from `node`, as far as they are written out. */
function keysTaken(parent: SyntaxNode, node: SyntaxNode): (string | undefined)[] {
  if (parent.kind === 'access')
    return parent.target === node && parent.keys.length === 1 ? parent.keys.map(literalOf) : [];
  if (parent.kind !== 'call' && parent.kind !== 'method-call') return [];
  const [receiver, ...args] = parent.kind === 'call' ? parent.args : [parent.receiver, ...parent.args];
  if (receiver !== node) return [];
  if (calleeOf(parent) === 'dig') return args.map(literalOf);
  const path = calleeOf(parent) === 'get' ? literalOf(args[0]) : undefined;
  return path === undefined ? [] : [...dotted(path)];
}

function pathFrom(start: Path, node: SyntaxNode, ancestors: readonly SyntaxNode[]): Path {
  const path = [...start];
  let inner = node;
  for (const parent of ancestors.toReversed()) {
    const keys = keysTaken(parent, inner);
    for (const key of keys) {
      if (key === undefined) return path;
      path.push(key);
    }
    if (keys.length === 0) break;
    inner = parent;
  }
  return path;
}

interface Read {
  path: Path;
  /** Set for a bare `$name`, which is a fact only if no nearer variable has that name. */
  unless?: string;
}

function readsIn(root: SyntaxNode): Read[] {
  const reads: Read[] = [];
  walk(root, (node, ancestors) => {
    const name = node.kind === 'variable' ? node.name.replace(/^::/, '') : undefined;
    const callee = calleeOf(node);
    if (name !== undefined && !name.includes('::')) {
      const isTop = node.kind === 'variable' && (node.name !== name || name === 'facts');
      reads.push({ path: pathFrom([name], node, ancestors), ...(!isTop && { unless: name }) });
    } else if (node.kind === 'call' && (callee === 'fact' || callee === 'getvar')) {
      const text = literalOf(node.args[0]);
      if (text !== undefined || callee === 'fact')
        reads.push({ path: pathFrom(text ? dotted(text) : [], node, ancestors) });
    }
  });
  return reads;
}

export class FactReads {
  private readonly wanted: Path;
  private readonly readsIn = remembered(readsIn);

  /** The data files that a level names by this fact. */
  private readonly chosenFiles = remembered((root: string): Set<string> => {
    const { tree, settings } = this.code.workspace;
    const layer =
      root === settings.environmentRoot
        ? settings
        : { ...settings, environmentRoot: root, globalHieraConfig: undefined };
    const files = hieraLevels(tree, layer).flatMap(({ folder, paths }) =>
      paths.filter((path) => this.inText(path)).flatMap((path) => filesFor(tree, folder, path)),
    );
    return new Set(files.map(({ file }) => file));
  });

  constructor(
    name: string,
    private readonly code: CodeBehind,
  ) {
    this.wanted = canonical(dotted(name));
  }

  of(vertex: Vertex): Reading {
    if (isOrigin(vertex) && vertex.origin === 'data') return this.inData(vertex);
    const inputs = 'inputs' in vertex ? vertex.inputs : [];
    const given = new Set(
      inputs.flatMap((input) => (input.origin === 'variable' && !input.span ? input.name : [])),
    );
    const own = this.code.of(vertex);
    const syntax = [...own, ...own.flatMap((node) => [...this.code.callsIn(node).definitions])];
    const reads = syntax
      .flatMap(this.readsIn)
      .filter(({ unless }) => unless === undefined || given.has(unless));
    const ruby = this.code.filesOf(vertex).filter((file) => languageOf(file) !== 'epp');
    return strongest([
      ...reads.map(({ path }) => this.ofPath(path)),
      ...ruby.map((file) => this.inRuby(file, given)),
    ]);
  }

  private ofPath(written: Path): Reading {
    const path = canonical(written);
    if (!path.every((name, index) => name === (this.wanted[index] ?? name))) return undefined;
    return path.length >= this.wanted.length ? 'surely' : 'possibly';
  }

  /** What Ruby takes from a hash is not seen. A file that lacks the fact's very name is left out. */
  private inRuby(file: string, given: ReadonlySet<string>): Reading {
    const text = this.code.workspace.tree.readText(file) ?? '';
    return strongest(
      [...given].map((name) => {
        const reading = this.ofPath([name]);
        return text.includes(reading === 'surely' ? name : (this.wanted.at(-1) ?? '')) ? reading : undefined;
      }),
    );
  }

  private inText(text: string): Reading {
    return strongest(variablesIn(text).map((variable) => this.ofPath(dotted(variable))));
  }

  private inData({ key, file }: DataOrigin): Reading {
    if (file === undefined || key === 'lookup_options') return undefined;
    const { workspace } = this.code;
    const root = workspace.modules.owning(file)?.path ?? workspace.settings.environmentRoot;
    if (this.chosenFiles(root).has(file)) return 'surely';
    return strongest(textsIn(entryIn(workspace, file, key)?.value ?? null).map((text) => this.inText(text)));
  }
}
