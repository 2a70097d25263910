/** Which nodes to try first for a file. It is only an order: a compile says whether a node does use the file. */
import { groupBy } from '../../../src-shared/collections';
import { textOf } from '../../language';
import { baseName } from '../../source';
import { Ownership } from '../ownership';
import { normalName } from './mentions/mention';
import { languageOf, type Workspace } from './workspace';

/** By then the file is part of so much that any node is a good guess. */
const MOST_FILES = 30;

/** `web` for web01.example.com. */
const kinOf = (node: string): string => node.replace(/[\d.-].*/s, '');

function namesGivenBy(workspace: Workspace, path: string): string[] {
  if (languageOf(path) !== 'manifest') return [baseName(path)];
  const definitions = workspace.parse(path)?.program.definitions ?? [];
  return definitions.flatMap((each) => (each.kind === 'node' ? [] : normalName(each.name)));
}

/** The names of the user's own files, and of the node definitions, that lead to this file. */
function textsLeadingTo(workspace: Workspace, path: string): string[] {
  const ownership = new Ownership(workspace);
  const own = workspace.paths().filter((each) => languageOf(each) === 'manifest' && ownership.isOwn(each));
  const files = new Set([path]);
  const nodeNames: string[] = [];
  for (const file of files) {
    if (files.size > MOST_FILES) break;
    for (const name of namesGivenBy(workspace, file)) {
      for (const user of own.filter((each) => workspace.tree.readText(each)?.includes(name))) {
        const { mentions = [], parsed } = workspace.file(user) ?? {};
        for (const { span } of mentions.filter(({ target }) => baseName(target.name) === name)) {
          const around = parsed?.program.definitions.find(
            ({ start, end }) => start <= span.start && span.start < end,
          );
          if (around?.kind === 'node') nodeNames.push(...around.matches.map(textOf));
          else files.add(user);
        }
      }
    }
  }
  return [...nodeNames, ...[...files].map(baseName)];
}

/** Those that the code seems to name come first, and one of each kin before the second of any. */
export function likeliestNodesFirst(workspace: Workspace, path: string, nodes: readonly string[]): string[] {
  const texts = nodes.length > 1 ? textsLeadingTo(workspace, path) : [];
  const words = texts.flatMap((text) => text.toLowerCase().split(/[^a-z]+/));
  const commonestFirst = [...groupBy(nodes, kinOf)].sort(([, one], [, other]) => other.length - one.length);
  const ranked = commonestFirst.flatMap(([kin, members]) => {
    const isHinted = kin !== '' && words.some((word) => word.startsWith(kin));
    return members.map((node, index) => {
      const isNamed = texts.some((text) => text.includes(node));
      return { node, rank: isNamed ? -1 : 2 * index + (isHinted ? 0 : 1) };
    });
  });
  return ranked.sort((one, other) => one.rank - other.rank).map(({ node }) => node);
}
