import { Library, type ModulePath, modulePathOf, parseFile } from '../../compiler/loading';
import { type CompileSettings, type Dialect, dialectOf } from '../../compiler/settings';
import { parseEpp, parseManifest, SourceFile, type ParseResult } from '../../language';
import { baseName, filesBelow, parentOf, VersionCache, type SourceTree } from '../../source';
import { hieraLevels } from '../hiera-levels';
import { mentionsInData } from './mentions/data';
import type { Mention } from './mentions/mention';
import { mentionsInProgram } from './mentions/puppet';
import { mentionsInErb, mentionsInRuby } from './mentions/ruby';

export type Language = 'manifest' | 'epp' | 'erb' | 'ruby' | 'data';

const LANGUAGES = new Map<string, Language>([
  ['pp', 'manifest'],
  ['epp', 'epp'],
  ['erb', 'erb'],
  ['rb', 'ruby'],
  ['yaml', 'data'],
  ['yml', 'data'],
  ['eyaml', 'data'],
  ['json', 'data'],
]);

/** Elsewhere, `.conf` is some program's configuration. */
const HOCON_DATA = /(?:^|\/)(?:data|hiera|hieradata)\/.*\.(?:conf|hocon)$/;

export function languageOf(path: string): Language | undefined {
  if (HOCON_DATA.test(path) && !/(?:^|\/)(?:files|templates)\//.test(path)) return 'data';
  const language = LANGUAGES.get(path.slice(path.lastIndexOf('.') + 1));
  // Old modules give their ERB templates any ending.
  return language !== 'epp' && /(?:^|\/)templates\//.test(path) && !isInFolderOfCode(path) ? 'erb' : language;
}

const isInFolderOfCode = (path: string): boolean => /(?:^|\/)(?:manifests|data|hieradata)\//.test(path);

/** Folders whose contents no compile reads as code or data. */
const NOT_CODE =
  /^(?:\..*|spec|tests?|examples|files|facts|facts\.d|plans|tasks|vendor|node_modules|pkg|locales)$/;

export interface CodeFile {
  readonly source: SourceFile;
  readonly language: Language;
  readonly parsed: ParseResult | undefined;
  readonly mentions: readonly Mention[];
}

const codeFiles = (): VersionCache<CodeFile> => new VersionCache(16_000_000);

/** The codebase as the editor sees it, for the length of one question. It needs no compile. */
export class Workspace {
  readonly dialect: Dialect;
  readonly modules: ModulePath;
  readonly library: Library;
  private listed: readonly string[] | undefined;

  constructor(
    readonly tree: SourceTree,
    readonly settings: CompileSettings,
  ) {
    this.dialect = dialectOf(settings);
    this.modules = modulePathOf(tree, settings, this.dialect);
    this.library = new Library(this);
  }

  /** Without any byte order mark, as the editor shows it. */
  source(path: string): SourceFile | undefined {
    const text = this.tree.readText(path);
    return text === undefined ? undefined : new SourceFile(path, text.replace(/^\ufeff/, ''));
  }

  file(path: string): CodeFile | undefined {
    const language = languageOf(path);
    const id = language && this.tree.contentId(path);
    if (!language || !id) return undefined;
    const key = `${this.dialect.grammar.version} ${this.dialect.bareNamesInTemplates} ${path}`;
    const cache = this.tree.caches.of(codeFiles);
    const known = cache.get(key, id);
    if (known) return known;
    const file = this.read(path, language);
    cache.add(key, id, file, file.source.text.length + 200);
    return file;
  }

  /** A manifest or an EPP template, sharing the compiler's tree where it can. */
  parse(path: string): ParseResult | undefined {
    const language = languageOf(path);
    if (language !== 'manifest' && language !== 'epp') return undefined;
    const parsed = parseFile(this.tree, path, language, this.dialect.grammar);
    const source = parsed?.program.source.text.startsWith('\ufeff') ? this.source(path) : undefined;
    return source ? this.parseSource(source) : parsed;
  }

  parseSource(source: SourceFile): ParseResult {
    return (languageOf(source.path) === 'epp' ? parseEpp : parseManifest)(source, this.dialect.grammar);
  }

  /** Every file of code or data in the environment and its modules. */
  paths(): readonly string[] {
    return (this.listed ??= [...new Set(this.list())].filter((path) => languageOf(path) !== undefined));
  }

  /** A cheap way to leave out the files that cannot mention a name. */
  filesWith(text: string, only?: Language): CodeFile[] {
    const pattern = new RegExp(text.replace(/[^\w]/g, '\\$&'), 'i');
    return this.paths()
      .filter((path) => only === undefined || languageOf(path) === only)
      .filter((path) => pattern.test(this.tree.readText(path) ?? ''))
      .flatMap((path) => this.file(path) ?? []);
  }

  private list(): string[] {
    const { tree, settings } = this;
    const { environmentRoot, manifest, modulePath, templateDirectories, globalHieraConfig } = settings;
    const enter = (path: string): boolean =>
      !modulePath.includes(path) &&
      (isInFolderOfCode(path) || path.includes('/templates/') || !NOT_CODE.test(baseName(path)));
    const roots = [
      environmentRoot,
      manifest,
      ...templateDirectories,
      ...this.modules.all().map(({ path }) => path),
    ];
    const globalData =
      globalHieraConfig === undefined
        ? []
        : filesBelow(
            tree,
            parentOf(globalHieraConfig),
            (path) => enter(path) && baseName(path) !== 'environments',
          );
    return [
      ...(tree.kind(manifest) === 'file' ? [manifest] : []),
      ...roots.flatMap((root) => filesBelow(tree, root, enter)),
      ...[...globalData, ...this.hieraData()].filter((path) => languageOf(path) === 'data'),
    ];
  }

  /** Hiera reads whatever its configuration leads to, even a folder named `test`. */
  private hieraData(): string[] {
    const { tree, settings } = this;
    const layers = [
      settings,
      ...this.modules
        .all()
        .map(({ path }) => ({ ...settings, environmentRoot: path, globalHieraConfig: undefined })),
    ];
    const folders = layers
      .flatMap((layer) => hieraLevels(tree, layer))
      .map(({ folder }) => folder.replace(/\/?[^/]*\*.*/, ''));
    const enter = (path: string): boolean =>
      !settings.modulePath.includes(path) && !baseName(path).startsWith('.');
    return [...new Set(folders)].flatMap((folder) => filesBelow(tree, folder, enter));
  }

  private read(path: string, language: Language): CodeFile {
    const parsed = this.parse(path);
    if (parsed) {
      const { program } = parsed;
      return {
        source: program.source,
        language,
        parsed,
        mentions: mentionsInProgram(program, language === 'epp', this.dialect),
      };
    }
    const source = this.source(path) ?? new SourceFile(path, '');
    const find = language === 'data' ? mentionsInData : language === 'erb' ? mentionsInErb : mentionsInRuby;
    return { source, language, parsed, mentions: find(source, this.dialect) };
  }
}
