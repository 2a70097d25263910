import { isMap, isScalar, LineCounter, parseDocument, type Document } from 'yaml';
import type { SourceTree } from '../../source';
import { metadataOf, shortModuleName, slugOf } from '../metadata';
import type { ModuleSource, Pin, Pins } from '../pin';

const FILE = '.fixtures.yml';

type Field = (name: string) => string | undefined;

const pathOf = (name: string): string => `spec/fixtures/modules/${name}`;

function forgeSource(field: Field): ModuleSource | undefined {
  const slug = slugOf(field('repo'));
  return slug ? { kind: 'forge', slug, version: field('ref') } : undefined;
}

function gitSource(field: Field): ModuleSource | undefined {
  const [url, scm = 'git'] = [field('repo'), field('scm')];
  if (scm !== 'git') return { kind: 'unsupported', what: scm };
  const refs = [field('ref') ?? field('branch') ?? 'HEAD'];
  return url ? { kind: 'git', url, refKind: 'ref', refs, folder: field('subdir') } : undefined;
}

function pinsIn(document: Document, lines: LineCounter): Pin[] {
  const sections = [
    ['repositories', gitSource],
    ['forge_modules', forgeSource],
  ] as const;
  return sections.flatMap(([section, sourceOf]) => {
    const entries = document.getIn(['fixtures', section]);
    return (isMap(entries) ? entries.items : []).flatMap(({ key, value }) => {
      if (!isScalar(key) || !/^\w+$/.test(String(key.value))) return [];
      const source = sourceOf((field) => {
        const text = isMap(value) ? value.get(field) : field === 'repo' && isScalar(value) && value.value;
        return typeof text === 'string' && text ? text : undefined;
      });
      const name = String(key.value);
      const place = { file: FILE, line: lines.linePos(key.range?.[0] ?? 0).line };
      return source ? { name, source, path: pathOf(name), place } : [];
    });
  });
}

/** What a codebase that is one module needs: its `.fixtures.yml`, or else the dependencies in its metadata. */
export function readFixtures(tree: SourceTree): Pins {
  const text = tree.readText(FILE);
  if (text === undefined) {
    const pins = metadataOf(tree).requirements.map(({ slug, range }): Pin => {
      const name = shortModuleName(slug);
      const file = tree.kind('metadata.json') ? 'metadata.json' : 'Modulefile';
      return { name, path: pathOf(name), source: { kind: 'forge', slug, version: range }, place: { file } };
    });
    return { pins, problems: [] };
  }
  const lineCounter = new LineCounter();
  const document = parseDocument(text, {
    schema: 'failsafe',
    uniqueKeys: false,
    lineCounter,
    prettyErrors: false,
  });
  const [error] = document.errors;
  if (!error) return { pins: pinsIn(document, lineCounter), problems: [] };
  const { line } = lineCounter.linePos(error.pos[0]);
  return { pins: [], problems: [{ file: FILE, line, message: `${FILE} cannot be read: ${error.message}` }] };
}
