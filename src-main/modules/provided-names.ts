import type { SourceTree } from '../source';

export interface ProvidedName {
  /** A define counts as a type: code uses both in the same way. */
  kind: 'class' | 'type' | 'function';
  /** In lower case. */
  name: string;
}

const DEFINITION = /^[ \t]*(class|define|function|type)[ \t]+([a-z][\w:]*)/gim;
const RUBY_FILE = /^lib\/puppet\/(type|functions|parser\/functions)\/(.+)\.rb$/;

/** The names that a module's files define. An index has to cover every dialect, so this looks and does not parse. */
export function namesProvidedBy(tree: SourceTree, files: readonly string[]): ProvidedName[] {
  return files.flatMap((path): ProvidedName[] => {
    const [, folder, name] = RUBY_FILE.exec(path) ?? [];
    if (name) return [{ kind: folder === 'type' ? 'type' : 'function', name: name.replaceAll('/', '::') }];
    if (!/^(manifests|functions|types)\/.*\.pp$/.test(path)) return [];
    return [...(tree.readText(path) ?? '').matchAll(DEFINITION)].map(([, word, defined = '']) => ({
      kind: word === 'class' || word === 'function' ? word : 'type',
      name: defined.toLowerCase(),
    }));
  });
}
