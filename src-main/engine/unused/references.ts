/** Every reference in a codebase, file by file. */
import { hieraLevels } from '../../analysis';
import { coreType } from '../../compiler/builtins';
import { DIALECTS } from '../../compiler/settings';
import { INTERPOLATION } from '../../hiera';
import { parseEpp, parseManifest, SourceFile } from '../../language';
import { translateErb } from '../../ruby/erb';
import { baseName, filesBelow, joinPath, pathWithin } from '../../source';
import { moduleFolders, type Discovery } from '../../project';
import {
  DATA_FORMATS,
  dataIn,
  dependenciesIn,
  extensionOf,
  referencesInData,
  supplyData,
} from './data-references';
import { moduleNameOf } from './out-of-reach';
import { referencesInPuppet } from './puppet-references';
import { GAP, isQualified, namesOfKind, referencesInWords, type Reference } from './reference';
import { referencesInRuby } from './ruby-references';
import { Supplies } from './supplies';

export interface FileReferences {
  readonly file: string;
  /** The folder of the module that holds the file. */
  readonly module?: string | undefined;
  readonly references: readonly Reference[];
}

/** All that references depend on. */
export type Code = Pick<Discovery, 'tree' | 'layout' | 'puppet'>;

/** At the top of a module or of the codebase, these hold nothing that runs on a server or an agent. */
const ASIDE = /^(\..*|spec|tests?|examples|docs?|facts|vendor|node_modules)$/;
/** They may call `puppet apply` or Bolt with a name. */
const SCRIPTS = ['sh', 'bash', 'ps1', 'py'];

export function referencesIn(code: Code, filesRead: ReadonlySet<string>): FileReferences[] {
  const supplies = new Supplies();
  const resolved = ({ isSlot, ...reference }: Reference): Reference[] =>
    isSlot
      ? supplies
          .computedIn({ slot: reference.text })
          .flatMap((text) => namesOfKind(reference.kind, text))
          .map((name) => ({ ...name, line: reference.line }))
      : [reference];
  // Every file must have been read before any slot is looked into.
  return [...writtenIn(code, filesRead, supplies)].map(({ references, ...rest }) => ({
    ...rest,
    references: references.flatMap(resolved),
  }));
}

function* writtenIn(
  code: Code,
  filesRead: ReadonlySet<string>,
  supplies: Supplies,
): Generator<FileReferences> {
  const { tree, layout } = code;
  const modules = moduleFolders(tree, layout);
  const levels = hieraLevels(tree, layout);
  const dataFolders = levels.map(({ folder }) => folder.replace(/\/?[^/]*\*.*/, ''));

  for (const { folder, paths, builtIn, place } of levels) {
    const patterns = builtIn ? paths : [GAP];
    const references = patterns.map((path): Reference => {
      const text = joinPath(folder, path.replace(INTERPOLATION, GAP)).replace(
        /\*\*\/|[*?]|\{.*\}|\[.*\]/g,
        GAP,
      );
      return { kind: 'path', text, line: place.line };
    });
    yield { file: place.file ?? 'hiera.yaml', references };
  }

  const moduleSet = new Set(modules);
  for (const top of new Set([...modules, layout.root])) {
    const module = moduleSet.has(top) ? top : undefined;
    const folders = [top];
    const files = filesBelow(tree, top, (path) => {
      const isEntered = !moduleSet.has(path) && !ASIDE.test(pathWithin(top, path) ?? '');
      if (isEntered) folders.push(path);
      return isEntered;
    });
    const reader = new Reader(
      code,
      supplies,
      module === undefined ? undefined : moduleNameOf(layout, module),
    );
    for (const file of files) {
      const inner = pathWithin(top, file) ?? file;
      // What is only served is neither run nor loaded by Puppet.
      if (inner.startsWith('files/') && !filesRead.has(file)) continue;
      const isHieraData =
        inner.startsWith('data/') || dataFolders.some((folder) => pathWithin(folder, file) !== undefined);
      yield { file, module, references: reader.read(file, inner, isHieraData) };
    }
    for (const folder of folders)
      for (const [name, target] of tree.linksIn(folder)) {
        const text = joinPath(folder, target);
        const owner = modules.find((each) => pathWithin(each, text) !== undefined);
        const references: Reference[] = [{ kind: 'link-target', text }];
        if (owner !== undefined) references.push({ kind: 'module', text: baseName(owner) });
        yield { file: joinPath(folder, name), module, references };
      }
  }
}

class Reader {
  constructor(
    private readonly code: Code,
    private readonly supplies: Supplies,
    private readonly moduleName: string | undefined,
  ) {}

  /** `inner` is the file's path within its module. */
  read(file: string, inner: string, isHieraData: boolean): Reference[] {
    const { tree } = this.code;
    const extension = extensionOf(file);
    const text = (): string => tree.readText(file) ?? '';
    if (extension === 'epp') return this.puppet(parseEpp, file, text());
    if (extension === 'erb') return this.erb(text());
    if (inner.startsWith('templates/')) return this.template(file, text());
    if (extension === 'pp') return this.puppet(parseManifest, file, text());
    if (extension === 'rb') return referencesInRuby(text());
    if (SCRIPTS.includes(extension) || inner === 'fileserver.conf')
      return referencesInWords(text(), isQualified);
    if (!DATA_FORMATS.has(extension) || (extension === 'conf' && !isHieraData)) return [];
    const data = dataIn(tree, file);
    if (!data) return referencesInWords(text(), () => true);
    if (isHieraData) supplyData(data, this.supplies);
    return inner === 'metadata.json' ? dependenciesIn(data) : referencesInData(data, isHieraData);
  }

  private puppet(parse: typeof parseManifest, file: string, text: string): Reference[] {
    const { puppet } = this.code;
    const { program, diagnostics } = parse(new SourceFile(file, text), DIALECTS[puppet].grammar);
    const references = referencesInPuppet(program, {
      moduleName: this.moduleName,
      supplies: this.supplies,
      isCoreType: (name) => coreType(name, { puppet, bundled: true }) !== undefined,
      inTemplate: (inline) => this.template(file, inline),
    });
    const isWhole = !diagnostics.some(({ code }) => code === 'syntax');
    return isWhole ? references : [...references, ...referencesInWords(text, () => true)];
  }

  private erb(text: string): Reference[] {
    return referencesInRuby(translateErb(text).ruby);
  }

  /** In whichever of the two languages it is written. */
  private template(file: string, text: string): Reference[] {
    if (!text.includes('<%')) return [];
    const { grammar } = DIALECTS[this.code.puppet];
    const isEpp = parseEpp(new SourceFile(file, text), grammar).diagnostics.length === 0;
    return [...(isEpp ? this.puppet(parseEpp, file, text) : []), ...this.erb(text)];
  }
}
