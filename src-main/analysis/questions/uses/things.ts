/** What a name may stand for. */
import { FailureError } from '../../../../src-shared/failure';
import type { Thing, ThingKind } from '../../../../src-shared/questions/uses';
import { lineOf } from '../../../language';
import { isAbsolutePath, joinPath, leavesRoot, pathWithin } from '../../../source';
import { findDefinition, findFile, findRubyFile, type NamedDefinition } from '../../editor/definitions';
import { normalName } from '../../editor/mentions/mention';
import type { Workspace } from '../../editor/workspace';
import { rootOf } from '../../secrets/flow';

export function definitionOf(
  workspace: Workspace,
  kind: ThingKind,
  name: string,
): NamedDefinition | undefined {
  if (kind !== 'class' && kind !== 'define' && kind !== 'function') return undefined;
  const definition = findDefinition(workspace, kind === 'define' ? 'type' : kind, name);
  return definition?.kind === kind ? definition : undefined;
}

function definitions(workspace: Workspace, name: string): Thing[] {
  return (['class', 'define', 'function'] as const).flatMap((kind): Thing[] => {
    const definition = definitionOf(workspace, kind, name);
    if (definition)
      return [{ kind, name, place: { file: definition.source.path, line: lineOf(definition) } }];
    const file =
      kind === 'function' && /^[\w:]+$/.test(name) ? findRubyFile(workspace, kind, name) : undefined;
    return file === undefined ? [] : [{ kind, name, place: { file } }];
  });
}

function files(workspace: Workspace, text: string): Thing[] {
  const { tree, modules } = workspace;
  const [path, inModule] = [joinPath(text), text.replace(/^puppet:\/\/[^/]*\/modules\//, '')];
  const module = modules.find(text) ?? modules.all().find((each) => each.path === path);
  if (module) return [{ kind: 'module', name: module.name, place: { file: module.path } }];
  const isOwnPath = path !== '' && !leavesRoot(path) && tree.kind(path) !== undefined;
  // A bare word is more likely the fact `facts` or the key `data` than the folder.
  if (isOwnPath && tree.kind(path) === 'directory' && !text.includes('/')) return [];
  const found = isOwnPath
    ? [path]
    : (['templates', 'files'] as const).flatMap((folder) => findFile(workspace, folder, inModule, '') ?? []);
  return found.map((file) => {
    const folders = [
      ...workspace.settings.templateDirectories,
      joinPath(modules.owning(file)?.path ?? '', 'templates'),
    ];
    const isTemplate = folders.some((folder) => pathWithin(folder, file));
    return { kind: isTemplate ? 'template' : 'file', name: file, place: { file } };
  });
}

/** `os.family` for `$facts['os']['family']` or `facts.os.family`, and `osfamily` for `$::osfamily`. */
function factName(text: string): string | undefined {
  const dotted = text.replace(/^\$?(::)?/, '').replace(/\[\s*['"]?([^'"\]]*)['"]?\s*\]/g, '.$1');
  return /^[\w-]+(\.[^.\s]+)*$/.test(dotted) ? dotted.replace(/^facts\./, '') : undefined;
}

/** In the order of `THING_KINDS`. Whether there is such a key or fact, only the nodes can tell. */
export function thingsNamed(workspace: Workspace, text: string): Thing[] {
  if (isAbsolutePath(text))
    throw new FailureError(
      'no-such-thing',
      `Give a path from the top of the codebase. For a path on a machine, see 'catwalk why' and 'catwalk cat'.`,
    );
  const fact = factName(text);
  return [
    ...definitions(workspace, normalName(text.replace(/^class\[['"]?(.*?)['"]?\]$/i, '$1'))),
    ...files(workspace, text),
    { kind: 'key', name: rootOf(text) },
    ...(fact === undefined ? [] : [{ kind: 'fact', name: fact } as const]),
  ];
}
