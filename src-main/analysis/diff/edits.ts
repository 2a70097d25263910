import { structuredPatch } from 'diff';
import type { Place } from '../../../src-shared/diagnostic';
import { MOST_CHANGED_LINES } from '../../../src-shared/diff/details';
import type { EditPlace } from '../../../src-shared/diff/finding';
import { childOf, pathWithin } from '../../source/paths';
import { SIDE_NAMES, type Code, type SideName, type Sides } from './side';

/** `count` lines from `start`. With none, the edit lies just before the line `start`. */
interface Lines {
  start: number;
  count: number;
}

/** A run of edited lines. */
export interface Hunk extends Sides<Lines> {
  file: string;
  /** The old and the new lines. */
  text: string;
}

const HAS_COMMENTS = /\.(pp|rb|e?ya?ml|conf)$|(^|\/)Puppetfile$/;
const MODULE_ENTRY = /^\s*mod[\s(]+['"](?:[^'"]*[-/])?([^'"]+)['"]/;

/** The lines that differ between the two trees, found file by file as they are asked for. */
export class Edits {
  private readonly byFile = new Map<string, Hunk[]>();

  constructor(private readonly code: Sides<Code>) {}

  inFile(file: string): Hunk[] {
    let hunks = this.byFile.get(file);
    if (!hunks) this.byFile.set(file, (hunks = this.compare(file)));
    return hunks;
  }

  /** The edits to the lines of a place, or to its file if it has no lines. */
  touching(side: SideName, { file, line, endLine = line }: Place): Hunk[] {
    const hunks = file === undefined ? [] : this.inFile(file);
    if (line === undefined || endLine === undefined) return hunks;
    return hunks.filter(({ [side]: { start, count } }) => start <= endLine && start + count > line);
  }

  /** Every edit to a file that either compile read or looked for. */
  read(): Hunk[] {
    const files = SIDE_NAMES.flatMap((side) => {
      const { analysis, factsFile } = this.code[side];
      const { readSet, settings } = analysis.compilation;
      return [
        ...readSet.files.keys(),
        childOf(settings.environmentRoot, 'environment.conf'),
        ...(factsFile ? [factsFile] : []),
      ];
    });
    return [...new Set(files)].flatMap((file) => this.inFile(file));
  }

  /** An edit inside a module whose pin was moved is told as the edit of that pin. */
  asPins(hunk: Hunk): Hunk[] {
    for (const side of SIDE_NAMES) {
      const { tree, analysis } = this.code[side];
      const { environmentRoot, modulePath } = analysis.compilation.settings;
      const file = childOf(environmentRoot, 'Puppetfile');
      const module = modulePath.map((folder) => pathWithin(folder, hunk.file)?.split('/')[0]).find(Boolean);
      if (!module || this.inFile(file).length === 0) continue;
      const entries = (tree.readText(file) ?? '').split('\n').map((line) => MODULE_ENTRY.exec(line)?.[1]);
      const first = entries.indexOf(module);
      const next = entries.findIndex((name, index) => name && index > first);
      const pins =
        first < 0
          ? []
          : this.touching(side, { file, line: first + 1, endLine: next < 0 ? entries.length : next });
      if (pins.length > 0) return pins;
    }
    return [hunk];
  }

  private compare(file: string): Hunk[] {
    const { from, to } = this.code;
    if (from.tree.contentId(file) === to.tree.contentId(file)) return [];
    const [before, after] = [from.tree.readText(file) ?? '', to.tree.readText(file) ?? ''];
    const patch = structuredPatch('', '', before, after, '', '', {
      context: 0,
      maxEditLength: MOST_CHANGED_LINES,
    });
    if (!patch?.hunks.length) {
      const whole = (text: string): Lines => ({ start: 1, count: text.split('\n').length });
      return [{ file, from: whole(before), to: whole(after), text: `${before}\n${after}` }];
    }
    return patch.hunks.map(({ oldStart, oldLines, newStart, newLines, lines }) => ({
      file,
      from: { start: oldStart, count: oldLines },
      to: { start: newStart, count: newLines },
      text: lines.map((line) => line.slice(1)).join('\n'),
    }));
  }
}

export const isOnlyComments = ({ file, text }: Hunk): boolean =>
  HAS_COMMENTS.test(file) && text.split('\n').every((line) => /^\s*(#|$)/.test(line));

export function placeOfHunk({ file, from, to }: Hunk): EditPlace {
  const { start, count } = to.count > 0 ? to : from;
  return { file, line: start, endLine: start + count - 1, ...(to.count === 0 && { side: 'from' as const }) };
}
