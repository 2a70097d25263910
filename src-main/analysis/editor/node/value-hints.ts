/** The values of a file's variables on the chosen node, short enough to stand at the ends of their lines. */
import { groupBy, uniqueBy } from '../../../../src-shared/collections';
import type { ValueHint } from '../../../../src-shared/editor';
import { once } from '../../../../src-shared/once';
import { shorten } from '../../../../src-shared/wording';
import type { Compilation } from '../../../compiler/model';
import { lineOf } from '../../../language';
import type { Mention } from '../mentions/mention';
import { resolve } from '../symbols';
import type { Workspace } from '../workspace';
import { allBindings, diggingAt, hasUnparsedCode, sightingsOf, speller } from './values';

const WIDTH = 60;
/** Enough to say that there are several. */
const MOST_SIGHTINGS = 20;

/** In a manifest, where each variable gets its value. In a template, wherever it is read. */
export function valueHints(workspace: Workspace, path: string, compilation: Compilation): ValueHint[] {
  const file = workspace.file(path);
  if (!file || file.language === 'data' || file.language === 'ruby' || hasUnparsedCode(compilation))
    return [];
  const bindings = once(() => groupBy(allBindings(compilation), ({ name }) => name));

  const hintFor = (mention: Mention): ValueHint[] => {
    const [symbol] = resolve(workspace, mention);
    if (!symbol) return [];
    const sightings = sightingsOf(
      workspace,
      mention,
      symbol,
      compilation,
      () => bindings().get(symbol.name) ?? [],
    );
    const { label, dig } = diggingAt(workspace, mention);
    const [first, ...others] = new Set(
      sightings.slice(0, MOST_SIGHTINGS).map(({ value, origin }) => speller(origin, compilation)(dig(value))),
    );
    const line = lineOf(mention.span);
    if (first === undefined) return [];
    const isWrittenOut = file.source
      .lineText(line)
      .replace(/[,\s]+$/, '')
      .endsWith(`= ${first}`);
    if (isWrittenOut && others.length === 0) return [];
    const more = others.length > 0 ? ' and others' : '';
    return [{ line, text: `${label} = ${shorten(first.replace(/\s*\n\s*/g, ' '), WIDTH)}${more}` }];
  };

  const wanted = file.mentions.filter(
    ({ target, defines }) => target.kind === 'variable' && defines === (file.language === 'manifest'),
  );
  return uniqueBy(wanted.flatMap(hintFor), ({ line, text }) => `${line} ${text}`);
}
