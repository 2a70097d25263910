import { analyse } from '../../src-main/analysis/analyse';
import { diagnosticsOf, relationshipsOf } from '../../src-main/analysis/report';
import type { Fix } from '../../src-shared/diagnostic';
import { editedText } from '../../src-shared/edits';
import { type Codebase, compileFiles, type Options } from '../support/compile';
import { metadata } from '../support/metadata';

export const SITE = 'manifests/site.pp';

export const analysisOf = (codebase: Codebase, options?: Options) => analyse(compileFiles(codebase, options));

export const problemsOf = (codebase: Codebase, options?: Options) =>
  analysisOf(codebase, options).diagnostics;

export const codesOf = (codebase: Codebase, options?: Options) =>
  problemsOf(codebase, options).map(({ code }) => code);

/** Each relationship as `A -> B` or `A ~> B`, sorted. */
export const edgesOf = (codebase: Codebase, options?: Options) =>
  relationshipsOf(analysisOf(codebase, options))
    .map(
      ({ from, to, refresh, generated }) =>
        `${from} ${refresh ? '~>' : '->'} ${to}${generated ? ' (generated)' : ''}`,
    )
    .sort();

const filesOf = (codebase: Codebase) => (typeof codebase === 'string' ? { [SITE]: codebase } : codebase);

/** The checked fixes of the first problem. */
export const fixesOf = (codebase: Codebase, options?: Options) =>
  diagnosticsOf(analysisOf(codebase, options), 'all')[0]!.fixes ?? [];

/** The files that a fix changes, as it leaves them. */
export function applied(codebase: Codebase, { edits }: Fix) {
  const files = [...new Set(edits.map(({ file }) => file))];
  return Object.fromEntries(
    files.map((file) => [
      file,
      editedText(
        filesOf(codebase)[file] ?? '',
        edits.filter((edit) => edit.file === file),
      ),
    ]),
  );
}

/** The main manifest after the best fix for its first problem. */
export const fixed = (codebase: Codebase, options?: Options) =>
  applied(codebase, fixesOf(codebase, options)[0]!)[SITE];

export const lines = (...text: string[]) => `${text.join('\n')}\n`;

/** A module that counts as a third party's. */
export const vendored = (name: string, manifests: Record<string, string>) => ({
  [`modules/${name}/metadata.json`]: metadata({ name: `acme-${name}` }),
  ...Object.fromEntries(
    Object.entries(manifests).map(([file, text]) => [`modules/${name}/manifests/${file}.pp`, text]),
  ),
});
