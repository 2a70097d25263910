/** Resources that edit a part of a file, and what else lays claim to that file. */
import { groupBy } from '../../../src-shared/collections';
import type { Compilation } from '../../compiler/model';
import { checkedRegexp, matchRegex, PuppetError } from '../../values';
import type { OrderGraph, OrderNode } from '../graph/graph';
import { mayBeMade, purgerOf } from './folders';
import { type Assemblies, assembledText } from './fragments';
import { acts, isAbsent, isOff, isOn, nameOf, Outlook, textOf, valuesOf } from './outlook';
import type { Prediction } from './prediction';
import { givenText } from './sources';

interface Editor {
  readonly pathOf: (node: OrderNode, outlook: Outlook) => string | undefined;
  /** Whether it would certainly change a file with this text. */
  readonly changes: (node: OrderNode, text: string) => boolean;
}

/** Undefined where the pattern is one that Catwalk cannot run. */
function matches(pattern: string, line: string): boolean | undefined {
  try {
    return matchRegex(checkedRegexp(pattern), line) !== null;
  } catch (error) {
    if (error instanceof PuppetError) return undefined;
    throw error;
  }
}

function isRefused(pattern: string): boolean {
  try {
    checkedRegexp(pattern);
    return false;
  } catch (error) {
    if (error instanceof PuppetError) return error.code === 'bad-regex';
    throw error;
  }
}

export const badPatterns = (outlook: Outlook): Prediction[] =>
  outlook
    .acting('File_line')
    .filter((node) => isRefused(textOf(node, 'match') ?? ''))
    .map((node) => ({ kind: 'bad-pattern', node, attribute: 'match' }));

function lineChanges(node: OrderNode, text: string): boolean {
  const [line, pattern] = [textOf(node, 'line'), textOf(node, 'match')];
  const lines = text.split(/\r?\n/);
  const isThere = line !== undefined && lines.includes(line);
  const found = pattern === undefined ? [] : lines.map((each) => matches(pattern, each));
  if (found.includes(undefined)) return false;
  const isMatched = found.includes(true);
  if (isAbsent(node)) return isThere || (isMatched && isOn(node, 'match_for_absence'));
  if (line === undefined || isThere) return false;
  if (isMatched) return !isOff(node, 'replace');
  return pattern === undefined || !isOff(node, 'append_on_no_match');
}

function settingChanges(node: OrderNode, text: string): boolean {
  const [setting, value] = [textOf(node, 'setting'), textOf(node, 'value')];
  const isUsual = !node.parameters.has('section_prefix') && !isOn(node, 'refreshonly');
  if (setting === undefined || !isUsual) return false;
  const separator =
    textOf(node, 'key_val_separator')?.trim() || (node.parameters.has('key_val_separator') ? ' ' : '=');
  const found: string[] = [];
  let section = '';
  for (const line of text.split('\n').map((each) => each.trim())) {
    section = /^\[(.*)\]$/.exec(line)?.[1] ?? section;
    const at = line.indexOf(separator);
    if (section === (textOf(node, 'section') ?? '') && at > 0 && line.slice(0, at).trim() === setting)
      found.push(line.slice(at + separator.length).trim());
  }
  return isAbsent(node) ? found.length > 0 : value !== undefined && !found.includes(value.trim());
}

/** No lens is run, so only a value that the text has nowhere is known to be a change. */
const augeasChanges = (node: OrderNode, text: string): boolean =>
  !node.parameters.has('onlyif') &&
  valuesOf(node, 'changes')
    .flatMap((change) => String(change).split('\n'))
    .some((change) => {
      const value = /^\s*set\s+\S+\s+(['"]?)([\w./:-]+)\1\s*$/.exec(change)?.[2];
      return value !== undefined && !text.includes(value);
    });

/** For a file with one record a line. */
const records = (usualPath: string | undefined, keyOf: (node: OrderNode) => string | undefined): Editor => ({
  pathOf: (node, { osFamily }) => textOf(node, 'target') ?? (osFamily === 'solaris' ? undefined : usualPath),
  changes(node, text) {
    const key = keyOf(node);
    return key !== undefined && !isAbsent(node) && !text.includes(key);
  },
});

const EDITORS: Readonly<Record<string, Editor>> = {
  File_line: { pathOf: (node) => textOf(node, 'path'), changes: lineChanges },
  Ini_setting: { pathOf: (node) => textOf(node, 'path'), changes: settingChanges },
  Augeas: {
    pathOf: (node) => textOf(node, 'incl') ?? /^\/files(\/.*)/.exec(textOf(node, 'context') ?? '')?.[1],
    changes: augeasChanges,
  },
  Host: records('/etc/hosts', nameOf),
  Mailalias: records('/etc/aliases', nameOf),
  Mount: records('/etc/fstab', (node) => (node.parameters.has('ensure') ? nameOf(node) : undefined)),
  Sshkey: records('/etc/ssh/ssh_known_hosts', (node) => textOf(node, 'key')),
  Ssh_authorized_key: {
    ...records(undefined, (node) => textOf(node, 'key')),
    pathOf(node, { graph }) {
      const user = graph.find('user', textOf(node, 'user') ?? '');
      const home = user && textOf(user, 'home');
      return textOf(node, 'target') ?? (home && `${home}/.ssh/authorized_keys`);
    },
  },
  Yumrepo: { pathOf: (node) => `/etc/yum.repos.d/${nameOf(node)}.repo`, changes: () => false },
};

export interface Edit {
  readonly node: OrderNode;
  readonly path: string;
  readonly editor: Editor;
}

export const editsIn = (outlook: Outlook): Edit[] =>
  Object.entries(EDITORS).flatMap(([type, editor]) =>
    outlook.acting(type).flatMap((node) => {
      const path = outlook.clean(editor.pathOf(node, outlook));
      return path === undefined ? [] : { node, path, editor };
    }),
  );

export const editsOf = (compilation: Compilation, graph: OrderGraph): Edit[] =>
  editsIn(new Outlook(compilation, graph));

/** All that the file is made to hold. */
function enforcedText(file: OrderNode, assemblies: Assemblies, outlook: Outlook): string | undefined {
  if (isOff(file, 'replace') || ['directory', 'link'].includes(textOf(file, 'ensure') ?? ''))
    return undefined;
  const { generatedBy } = file;
  return generatedBy
    ? assembledText(generatedBy, assemblies.get(generatedBy) ?? [], outlook)
    : givenText(file, outlook);
}

function* conflictsWithFiles(
  edits: readonly Edit[],
  assemblies: Assemblies,
  outlook: Outlook,
): Iterable<Prediction> {
  for (const [path, ofPath] of groupBy(edits, ({ path }) => path)) {
    const file = outlook.fileAt(path);
    const folder = purgerOf(path, outlook);
    const text = file && acts(file) ? enforcedText(file, assemblies, outlook) : undefined;
    for (const { node, editor } of ofPath) {
      if (folder && !isAbsent(node)) yield { kind: 'purged', node, folder, path };
      if (!file || !acts(file)) continue;
      if (isAbsent(file)) {
        if (node.type === 'File_line' && outlook.runsBefore(file, node) && !mayBeMade(outlook, node, file))
          yield { kind: 'edits-absent-file', node, file };
      } else if (text !== undefined && editor.changes(node, text))
        yield { kind: 'overwritten', node, file, path };
    }
  }
}

/** Each takes out the line that the other puts in. */
function areRivalLines(one: OrderNode, other: OrderNode): boolean {
  const undoes = (node: OrderNode, victim: OrderNode): boolean => {
    const [line, pattern] = [textOf(victim, 'line'), textOf(node, 'match')];
    if (line === undefined || isAbsent(victim)) return false;
    const isMatched = pattern !== undefined && matches(pattern, line) === true;
    const isSame = textOf(node, 'line') === line;
    return isAbsent(node)
      ? isSame || (isMatched && isOn(node, 'match_for_absence'))
      : isMatched && !isSame && !isOff(node, 'replace');
  };
  if (isAbsent(one) || isAbsent(other)) return undoes(one, other) || undoes(other, one);
  return undoes(one, other) && undoes(other, one);
}

const wantedValue = (node: OrderNode): string | null | undefined =>
  isAbsent(node) ? null : textOf(node, 'value')?.trim();

function areRivalSettings(one: OrderNode, other: OrderNode): boolean {
  const values = [one, other].map((node) => (isOn(node, 'refreshonly') ? undefined : wantedValue(node)));
  return !values.includes(undefined) && values[0] !== values[1];
}

/** Lines are compared in pairs, so a file with more than this many is passed over. */
const MOST_RIVALS = 100;

function* rivals(edits: readonly Edit[]): Iterable<Prediction> {
  const partOf = ({ node, path }: Edit): string =>
    JSON.stringify([node.type, path, textOf(node, 'section') ?? '', textOf(node, 'setting')]);
  for (const group of groupBy(edits, partOf).values()) {
    const [{ node: sample, path }] = group;
    const areRivals = { File_line: areRivalLines, Ini_setting: areRivalSettings }[sample.type];
    if (!areRivals || group.length > MOST_RIVALS) continue;
    for (const [index, { node }] of group.entries()) {
      const first = group.slice(0, index).find((earlier) => areRivals(earlier.node, node))?.node;
      if (first) yield { kind: 'rivals', node, first, path };
    }
  }
}

function* purgedMarkers(outlook: Outlook): Iterable<Prediction> {
  for (const node of outlook.acting('Exec')) {
    const isOnlyGuard =
      !['onlyif', 'unless'].some((name) => node.parameters.has(name)) && !isOn(node, 'refreshonly');
    const path =
      isOnlyGuard && valuesOf(node, 'creates').length === 1 && outlook.clean(textOf(node, 'creates'));
    const folder = path && purgerOf(path, outlook);
    if (folder) yield { kind: 'purged', node, attribute: 'creates', folder, path };
  }
}

function* unfindableLines(edits: readonly Edit[]): Iterable<Prediction> {
  for (const { node, path } of edits) {
    const isWritten = !isAbsent(node) && !['replace', 'append_on_no_match'].some((name) => isOff(node, name));
    // Old versions of stdlib forgive a line break at the end.
    if (node.type === 'File_line' && isWritten && /\n./s.test(textOf(node, 'line') ?? ''))
      yield { kind: 'several-lines', node, attribute: 'line', path };
  }
}

export function* fights(
  edits: readonly Edit[],
  assemblies: Assemblies,
  outlook: Outlook,
): Iterable<Prediction> {
  yield* conflictsWithFiles(edits, assemblies, outlook);
  yield* rivals(edits);
  yield* unfindableLines(edits);
  yield* purgedMarkers(outlook);
}
