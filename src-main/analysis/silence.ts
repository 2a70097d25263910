import type { Diagnostic } from '../../src-shared/diagnostic';
import type { Compilation } from '../compiler/model';

/** `# catwalk:ignore code, code` and `# catwalk:ignore-file code`. With no code, every one is meant. */
const DIRECTIVE =
  /#\s*catwalk:ignore(-file)?(?![\w-])[ \t]*([a-z][a-z\d-]*(?:[ \t]*,[ \t]*[a-z][a-z\d-]*)*)?/;

interface Directive {
  /** Undefined for the whole file. */
  readonly line: number | undefined;
  readonly codes: readonly string[] | undefined;
}

/** A comment on a line of its own speaks of the next line; after code, of its own. */
function directivesIn(text: string): Directive[] {
  if (!text.includes('catwalk:ignore')) return [];
  return text.split('\n').flatMap((content, index) => {
    const match = DIRECTIVE.exec(content);
    if (!match) return [];
    const standsAlone = content.slice(0, match.index).trim() === '';
    return [{ line: match[1] ? undefined : index + (standsAlone ? 2 : 1), codes: match[2]?.split(/[\s,]+/) }];
  });
}

export function silencer({
  environment: { tree, settings },
}: Pick<Compilation, 'environment'>): (diagnostic: Diagnostic) => boolean {
  const byFile = new Map<string, Directive[]>();
  return ({ code, file, line }) => {
    if (settings.silenced.includes(code)) return true;
    if (!file) return false;
    const directives = byFile.get(file) ?? directivesIn(tree.readText(file) ?? '');
    byFile.set(file, directives);
    return directives.some((each) => (each.line ?? line) === line && (each.codes?.includes(code) ?? true));
  };
}
