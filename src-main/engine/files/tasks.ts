import type { FileEntry, FileText, SearchMatch } from '../../../src-shared/api/files';
import { FailureError, messageOf } from '../../../src-shared/failure';
import { baseName, filesBelow, type SourceTree } from '../../source';
import { treeOf } from '../compile/trees';
import type { TreeSpec } from '../snapshot';
import type { TaskContext } from '../workers/task-context';
import { editableFile } from './encoding';

const MAX_MATCHES = 2000;
const MAX_SEARCHED_BYTES = 2 * 1024 * 1024;
const PREVIEW_BEFORE = 60;
const PREVIEW_LENGTH = 240;

function absence(tree: SourceTree, path: string): FailureError {
  const obstacle = tree.obstacle(path);
  return new FailureError(
    obstacle?.reason ?? 'no-such-file',
    obstacle?.message ?? `There is no file ${path}.`,
  );
}

export function listDirectory(
  { tree: spec, path }: { tree: TreeSpec; path: string },
  context: TaskContext,
): FileEntry[] {
  const tree = treeOf(spec, context);
  const entries = tree.list(path);
  if (!entries) throw absence(tree, path);
  return entries.toSorted((a, b) => a.kind.localeCompare(b.kind) || a.name.localeCompare(b.name));
}

export function allFiles({ tree }: { tree: TreeSpec }, context: TaskContext): string[] {
  return filesBelow(treeOf(tree, context), '', (path) => baseName(path) !== 'node_modules');
}

export function readFile(
  { tree: spec, path }: { tree: TreeSpec; path: string },
  context: TaskContext,
): Omit<FileText, 'readOnly'> {
  const tree = treeOf(spec, context);
  const bytes = tree.readBytes(path);
  const contentId = tree.contentId(path);
  if (!bytes || !contentId) throw absence(tree, path);
  const decoded = editableFile(bytes);
  if (!decoded) throw new FailureError('binary-file', `${path} is not a text file.`);
  return { text: decoded.text, contentId };
}

interface Search {
  tree: TreeSpec;
  query: string;
  regex?: boolean | undefined;
  matchCase?: boolean | undefined;
  wholeWord?: boolean | undefined;
}

function patternOf({ query, regex, matchCase, wholeWord }: Search): RegExp {
  const source = regex ? query : query.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  try {
    return new RegExp(wholeWord ? `(?<!\\w)(?:${source})(?!\\w)` : source, matchCase ? 'g' : 'gi');
  } catch (error) {
    throw new FailureError('bad-pattern', messageOf(error));
  }
}

function* matchesIn(path: string, text: string, pattern: RegExp): Generator<SearchMatch> {
  for (const [row, line] of text.split(/\r?\n/).entries()) {
    if (line.search(pattern) < 0) continue;
    for (const { index, 0: found } of line.matchAll(pattern)) {
      if (found === '') continue;
      const start = Math.max(0, index - PREVIEW_BEFORE);
      const preview = line.slice(start, start + PREVIEW_LENGTH);
      yield {
        path,
        line: row + 1,
        column: index + 1,
        length: found.length,
        preview,
        previewColumn: start + 1,
      };
    }
  }
}

export function search(
  request: Search,
  context: TaskContext,
): { matches: SearchMatch[]; truncated: boolean } {
  const pattern = patternOf(request);
  const tree = treeOf(request.tree, context);
  const matches: SearchMatch[] = [];
  for (const path of allFiles(request, context)) {
    const bytes = tree.readBytes(path);
    const text = bytes && bytes.length <= MAX_SEARCHED_BYTES ? editableFile(bytes)?.text : undefined;
    for (const match of matchesIn(path, text ?? '', pattern)) {
      if (matches.length === MAX_MATCHES) return { matches, truncated: true };
      matches.push(match);
    }
  }
  return { matches, truncated: false };
}
