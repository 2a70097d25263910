import { isDeepStrictEqual } from 'node:util';
import { remembered } from '../../../src-shared/collections';
import type { Place } from '../../../src-shared/diagnostic';
import type { EditPlace } from '../../../src-shared/diff/change';
import { TEAM_SETTINGS_FILE } from '../../../src-shared/settings';
import type { Compilation } from '../../compiler/model';
import { childOf, pathWithin } from '../../source';
import { editedRuns, type Lines } from './line-diff';
import { SIDE_NAMES, type Code, type SideName, type Sides } from './side';

/** A run of edited lines. */
export interface Hunk extends Sides<Lines> {
  file: string;
  /** The old and the new lines. */
  text: string;
}

/** More edits than this to one place are named as one, or the causes of a large diff would grow with its square. */
export const MOST_HUNKS = 64;

const HAS_COMMENTS = /\.(pp|rb|e?ya?ml|conf)$|(^|\/)Puppetfile$/;
const MODULE_ENTRY = /^\s*mod[\s(]+['"](?:[^'"]*[-/])?([^'"]+)['"]/;

/** The first index at which `holds` does, given that it goes on holding from there. */
function firstWhere(hunks: readonly Hunk[], holds: (hunk: Hunk) => boolean): number {
  let [low, high] = [0, hunks.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    const hunk = hunks[middle];
    if (hunk && holds(hunk)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The lines that differ between the two trees, found file by file as they are asked for. */
export class Edits {
  /** Each with its line end. */
  readonly linesOf = remembered((file: string): Sides<string[]> => {
    const on = (side: SideName): string[] =>
      this.code[side].tree.readText(file)?.match(/[^\n]*\n|[^\n]+/g) ?? [];
    return { from: on('from'), to: on('to') };
  });
  readonly inFile = remembered((file: string) => this.compare(file));
  /** An edit inside a module whose pin was moved is told as the edit of that pin. */
  readonly asPins = remembered((hunk: Hunk) => this.pinsOver(hunk.file) ?? [hunk]);
  readonly isOnlyComments = remembered(
    ({ file, text }: Hunk) =>
      HAS_COMMENTS.test(file) && text.split('\n').every((line) => /^\s*(#|$)/.test(line)),
  );
  /** For a change that lies in no line, such as one to a link or a mode. */
  readonly wholeOf = remembered((file: string): Hunk => {
    const { from, to } = this.linesOf(file);
    const all = ({ length }: string[]): Lines => ({ start: 1, count: Math.max(length, 1) });
    return this.hunkOf(file, { from: all(from), to: all(to) });
  });
  private readonly pinsOver = remembered((file: string) => this.findPins(file));
  private readonly joined = remembered((first: Hunk) => remembered((last: Hunk) => this.join(first, last)));
  private nodeHunks: Hunk[] | undefined;

  constructor(private readonly code: Sides<Code>) {}

  /** The edits to the lines of a place, or to its file if it has no lines. */
  touching(side: SideName, { file, line, endLine = line }: Place): Hunk[] {
    const hunks = file === undefined ? [] : this.inFile(file);
    if (line === undefined || endLine === undefined) return this.between(hunks, 0, hunks.length);
    return this.between(
      hunks,
      firstWhere(hunks, ({ [side]: { start, count } }) => start + count > line),
      firstWhere(hunks, ({ [side]: { start } }) => start > endLine),
    );
  }

  /** The edits that gave the node other facts, classes or parameters. */
  toNode(): Hunk[] {
    const files = [...SIDE_NAMES.flatMap((side) => this.code[side].nodeFiles), TEAM_SETTINGS_FILE];
    return (this.nodeHunks ??= this.differs(({ node }) => node) ? this.inFiles(files) : []);
  }

  /** The edits that gave a stub another answer. */
  toStub(key: string): Hunk[] {
    return this.differs(({ settings }) => settings.stubs[key]) ? this.inFiles([TEAM_SETTINGS_FILE]) : [];
  }

  /** Every edit to a file that either compile read or looked for, or that gave it its node or its settings. */
  read(): Hunk[] {
    const files = SIDE_NAMES.flatMap((side) => {
      const { readSet, settings } = this.code[side].analysis.compilation;
      return [...readSet.files.keys(), childOf(settings.environmentRoot, 'environment.conf')];
    });
    const settings = this.differs(({ settings: { exports: _, puppetDb: _answers, ...own } }) => own)
      ? [TEAM_SETTINGS_FILE]
      : [];
    return [...new Set([...this.inFiles([...files, ...settings]), ...this.toNode()])];
  }

  private differs(partOf: (compilation: Compilation) => unknown): boolean {
    const { from, to } = this.code;
    return !isDeepStrictEqual(partOf(from.analysis.compilation), partOf(to.analysis.compilation));
  }

  private inFiles(files: string[]): Hunk[] {
    return [...new Set(files)].flatMap((file) => this.touching('to', { file }));
  }

  private between(hunks: Hunk[], start: number, end: number): Hunk[] {
    const [first, last] = [hunks[start], hunks[end - 1]];
    return first && last && end - start > MOST_HUNKS ? [this.joined(first)(last)] : hunks.slice(start, end);
  }

  private join(first: Hunk, last: Hunk): Hunk {
    const on = (side: SideName): Lines => {
      const { start } = first[side];
      return { start, count: last[side].start + last[side].count - start };
    };
    return this.hunkOf(first.file, { from: on('from'), to: on('to') });
  }

  private findPins(edited: string): Hunk[] | undefined {
    for (const side of SIDE_NAMES) {
      const { environmentRoot, modulePath } = this.code[side].analysis.compilation.settings;
      const file = childOf(environmentRoot, 'Puppetfile');
      const module = modulePath.map((folder) => pathWithin(folder, edited)?.split('/')[0]).find(Boolean);
      if (!module || this.inFile(file).length === 0) continue;
      const entries = this.linesOf(file)[side].map((line) => MODULE_ENTRY.exec(line)?.[1]);
      const first = entries.indexOf(module);
      const next = entries.findIndex((name, index) => name && index > first);
      const pins =
        first < 0
          ? []
          : this.touching(side, { file, line: first + 1, endLine: next < 0 ? entries.length + 1 : next });
      if (pins.length > 0) return pins;
    }
    return undefined;
  }

  private compare(file: string): Hunk[] {
    const { from, to } = this.code;
    if (from.tree.contentId(file) === to.tree.contentId(file)) return [];
    const runs = editedRuns(this.linesOf(file));
    return runs.length > 0 ? runs.map((run) => this.hunkOf(file, run)) : [this.wholeOf(file)];
  }

  private hunkOf(file: string, run: Sides<Lines>): Hunk {
    const textOn = (side: SideName): string => {
      const { start, count } = run[side];
      const lines = this.linesOf(file)[side];
      return lines.slice(start - 1, start - 1 + count).join('');
    };
    return { file, ...run, text: SIDE_NAMES.map(textOn).join('\n') };
  }
}

export function placeOfHunk({ file, from, to }: Hunk): EditPlace {
  const { start, count } = to.count > 0 ? to : from;
  return { file, line: start, endLine: start + count - 1, ...(to.count === 0 && { side: 'from' as const }) };
}
