import { joinPath } from './paths';
import type { SourceTree } from './source-tree';

export type IniSections = ReadonlyMap<string, ReadonlyMap<string, string>>;

/** puppet.conf, environment.conf and .gitmodules. Settings above the first heading are in `main`. */
export function parseIni(text: string | undefined): IniSections {
  let section = new Map<string, string>();
  const sections = new Map([['main', section]]);
  for (const line of text?.split('\n') ?? []) {
    const heading = /^\s*\[([^\]]+)\]/.exec(line)?.[1];
    const [, name, value] = /^\s*(\w+)\s*=(.*)/.exec(line) ?? [];
    if (heading !== undefined) {
      section = sections.get(heading) ?? new Map<string, string>();
      sections.set(heading, section);
    } else if (name !== undefined && value !== undefined) {
      section.set(name, value.trim().replace(/^["']|["']$/g, ''));
    }
  }
  return sections;
}

export const submodulePaths = (tree: SourceTree): string[] =>
  [...parseIni(tree.readText('.gitmodules')).values()]
    .flatMap((section) => section.get('path') ?? [])
    .map((path) => joinPath(path));
