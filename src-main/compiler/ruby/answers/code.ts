/** Questions that Ruby asks as it loads code. */
import { childOf } from '../../../source';
import { PuppetError } from '../../../values';
import { coreType } from '../../resource-types';
import type { Answers, Bridge } from '../bridge';

function sourceAt({ environment: { tree }, files }: Bridge, path: string): string {
  const file = files.treePath(path);
  const source = tree.readText(file);
  if (source === undefined)
    throw new PuppetError('ruby-error', tree.obstacle(file)?.message ?? `There is no ${file}.`);
  return source;
}

/** Of two providers with one name, the first module's counts. */
function providerFiles({ files, environment }: Bridge, type: string): string[] {
  const byName = new Map<string, string>();
  for (const folder of files.inLibraries(`puppet/provider/${type}`, 'directory'))
    for (const { name } of environment.tree.list(folder) ?? [])
      if (name.endsWith('.rb') && !byName.has(name)) byName.set(name, childOf(folder, name));
  return [...byName.values()];
}

export const CODE_ANSWERS: Answers = {
  /** The key under which a file's byte code is kept. */
  loading(fields, bridge) {
    const path = fields.string();
    return `${path} ${bridge.environment.tree.contentId(bridge.files.treePath(path))}`;
  },
  library(fields, { files }) {
    const [file] = files.inLibraries(fields.string(), 'file');
    return file === undefined ? null : files.serverPath(file);
  },
  /** The path of a module's type, or the attributes and keys of one of ours. */
  'resource-type'(fields, { files, environment: { settings } }) {
    const name = fields.string();
    const known = coreType(name, { puppet: settings.puppet, bundled: settings.bundledTypes });
    const [file] = known?.origin === 'core' ? [] : files.inLibraries(`puppet/type/${name}.rb`, 'file');
    if (file !== undefined) return files.serverPath(file);
    return known ? [[...known.attributes.keys()], known.keyAttributes] : null;
  },
  'loaded-directly?': (fields, { traces }) => traces.legacyNames.has(fields.string()),
  patched(_fields, { traces }) {
    traces.notePatch();
    return null;
  },
  providers: (fields, bridge) =>
    providerFiles(bridge, fields.string()).map((file) => bridge.files.serverPath(file)),
  /** Asked only by an interpreter that lacks the byte code. */
  source(fields, bridge) {
    const [key, path, isTemplate] = [fields.string(), fields.string(), fields.flag()];
    const source = isTemplate ? (bridge.state.source ?? '') : sourceAt(bridge, path);
    bridge.noteSent({ key, path, source });
    return source;
  },
};
