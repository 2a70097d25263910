/** A Puppetfile names no code, so what there is to say of it comes from the list of modules. */
import type { Hover, HoverPart, OutlineItem, Range } from '../../../../src-shared/editor';
import type { ModuleInfo, ModuleState } from '../../../../src-shared/modules';
import type { OpenFile } from '../workspace';

const STATES: Record<ModuleState, string> = {
  committed: 'It is committed in the codebase, which wins over this pin.',
  stored: "It is served from Catwalk's module repository.",
  vendored: 'It is served from an archive in the codebase.',
  deployed: 'It is served from a folder that git does not track.',
  missing: "It is missing. Fetch it with 'catwalk modules install'.",
};

async function pinsIn(
  { codebase, document }: OpenFile,
  signal: AbortSignal,
): Promise<{ module: ModuleInfo; range: Range }[]> {
  const { modules } = await codebase.service.call('modules/list', {}, { signal });
  return modules.flatMap((module) => {
    const { file, line } = module.pin?.place ?? {};
    if (file !== document.path || line === undefined) return [];
    return { module, range: { start: { line, column: 1 }, end: { line, column: Infinity } } };
  });
}

export async function outlineOfPins(file: OpenFile, signal: AbortSignal): Promise<OutlineItem[]> {
  return (await pinsIn(file, signal)).map(({ module: { name, pin }, range }) => {
    return { name, detail: pin?.wanted ?? '', kind: 'node', range, nameRange: range, children: [] };
  });
}

export async function hoverOfPin(file: OpenFile, line: number, signal: AbortSignal): Promise<Hover | null> {
  const found = (await pinsIn(file, signal)).find(({ range }) => range.start.line === line);
  if (!found) return null;
  const { name, version, state, note, dependencies } = found.module;
  const unmet = dependencies
    .filter((each) => each.state !== 'met')
    .map(({ slug, range, found: had }) => `It needs ${slug} ${range}, and has ${had ?? 'none'}.`);
  const sentences = [STATES[state], ...(note ? [note] : []), ...unmet].map((text): HoverPart => ({
    kind: 'text',
    text,
  }));
  return {
    range: found.range,
    parts: [{ kind: 'heading', text: version ? `${name} ${version}` : name }, ...sentences],
  };
}
