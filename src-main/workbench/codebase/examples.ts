import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Example } from '../../../src-shared/api/codebase';
import { FailureError } from '../../../src-shared/failure';
import { renamePatiently } from '../../storage/atomic-write';
import { diskFailure } from '../../storage/disk-errors';
import { filesBelow, folderTree, type SourceTree } from '../../source';
import { requireUsableGit, runGit, type GitArguments } from '../../source/git';
import { installedPath } from '../../storage/installation';
import type { Home } from '../../storage/home';

/** `example.json`, beside `base/` and a folder under `branches/` with the changed files of each other branch. */
interface Manifest extends Omit<Example, 'id'> {
  branch: string;
  /** Each branch's commit subject. */
  branches: Record<string, string>;
}

type Files = [path: string, bytes: Uint8Array][];

const examplesTree = (): SourceTree => folderTree(installedPath('resources', 'examples'));

function manifestOf(tree: SourceTree, id: string): Manifest | undefined {
  const text = tree.readText(`${id}/example.json`);
  return text === undefined ? undefined : (JSON.parse(text) as Manifest);
}

export function listExamples(): Example[] {
  const tree = examplesTree();
  return (tree.list('') ?? []).flatMap(({ name: id }) => {
    const manifest = manifestOf(tree, id);
    return manifest ? { id, title: manifest.title, description: manifest.description } : [];
  });
}

const filesIn = (tree: SourceTree, folder: string): Files =>
  filesBelow(tree, folder).map((path) => [
    path.slice(folder.length + 1),
    tree.readBytes(path) ?? Buffer.of(),
  ]);

/** One commit, in the form that `git fast-import` reads. */
function commitOf(branch: string, subject: string, files: Files, parent?: string): Uint8Array[] {
  const data = (bytes: Uint8Array): (string | Uint8Array)[] => [`data ${bytes.length}\n`, bytes, '\n'];
  return [
    `commit refs/heads/${branch}\ncommitter Catwalk <catwalk@example.com> now\n`,
    ...data(Buffer.from(subject)),
    parent ? `from refs/heads/${parent}\n` : '',
    ...files.flatMap(([path, bytes]) => [`M 100644 inline ${path}\n`, ...data(bytes)]),
  ].map((part) => Buffer.from(part));
}

async function createHistory(
  folder: string,
  tree: SourceTree,
  id: string,
  manifest: Manifest,
): Promise<void> {
  const history = [
    ...commitOf(manifest.branch, 'Import the codebase', filesIn(tree, `${id}/base`)),
    ...Object.entries(manifest.branches).flatMap(([name, subject]) =>
      commitOf(name, subject, filesIn(tree, `${id}/branches/${name}`), manifest.branch),
    ),
  ];
  const git = async (args: GitArguments, input?: Uint8Array): Promise<void> => {
    const { ok, stderr } = await runGit(folder, args, { input });
    if (!ok) throw new FailureError('git-failed', `Git could not make the example's branches: ${stderr}`);
  };
  await requireUsableGit();
  await git(['init', '--quiet', `--initial-branch=${manifest.branch}`]);
  await git(['fast-import', '--quiet', '--date-format=now'], Buffer.concat(history));
  await git(['reset', '--quiet']);
}

/** The folder with the user's own copy of an example. Without a git that works, the copy has no branches. */
export async function exampleFolder(home: Home, id: string): Promise<string> {
  const tree = examplesTree();
  const manifest = tree.list('')?.some(({ name }) => name === id) ? manifestOf(tree, id) : undefined;
  if (!manifest) throw new FailureError('no-such-example', `There is no example '${id}'.`);
  const folder = home.path('examples', id);
  if (existsSync(folder)) return folder;
  let draft: string | undefined;
  try {
    mkdirSync(dirname(folder), { recursive: true });
    draft = mkdtempSync(`${folder}-`);
    for (const [path, bytes] of filesIn(tree, `${id}/base`)) {
      mkdirSync(dirname(join(draft, path)), { recursive: true });
      writeFileSync(join(draft, path), bytes);
    }
    await createHistory(draft, tree, id, manifest).catch((error: unknown) => {
      if (!(error instanceof FailureError && error.code === 'no-git')) throw error;
    });
    if (!existsSync(folder)) renamePatiently(draft, folder);
    return folder;
  } catch (error) {
    throw diskFailure(`copy the example to ${folder}`, error);
  } finally {
    if (draft) rmSync(draft, { recursive: true, force: true });
  }
}
