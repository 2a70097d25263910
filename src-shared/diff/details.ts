import { structuredPatch } from 'diff';
import type { Json } from '../catalog';
import { withoutCitation } from '../citation';
import type { Diagnostic, Place } from '../diagnostic';
import { showJson } from '../json';
import type { ChangeKind, Difference, Change, ParameterChange, TextChange } from './change';
import { editText } from './wording';

/** One part of what a finding has to show, whatever the format. */
export type Detail =
  | { kind: 'value'; label: string; from?: string; to?: string }
  | { kind: 'text'; label: string; from: string; to: string }
  | { kind: 'note'; text: string; place?: Place; secret?: true };

export interface DiffLine {
  sign: '+' | '-' | ' ' | '@';
  text: string;
}

/** Finding the shortest diff is quadratic; past this many changed lines, all lines are shown as replaced. */
export const MOST_CHANGED_LINES = 2_000;

export function detailsOf(fact: Change): Detail[] {
  switch (fact.type) {
    case 'resource':
      return fact.parameters.flatMap((parameter) => parameterDetails(parameter, fact.kind));
    case 'assembled':
      return fact.secret && fact.from === fact.to ? [secretNote(fact.name)] : [textDetail(fact)];
    case 'problem':
      return explanationOf(fact.diagnostic);
    case 'consequence':
      return fact.because ? [{ kind: 'note', text: `because of ${fact.because}` }] : [];
    default:
      return [];
  }
}

const secretNote = (label: string): Detail => ({
  kind: 'note',
  text: `${label}: a secret changed; its value is not shown`,
  secret: true,
});

function parameterDetails(
  { name, from, to, differences, served, secret }: ParameterChange,
  kind: ChangeKind,
): Detail[] {
  const texts = served?.map(textDetail) ?? [];
  const changes = (differences ?? [{ path: [], from, to }]).filter(
    (change) => spelt(change.from) !== spelt(change.to),
  );
  const hidesChange = secret && kind === 'changed' && changes.length === 0;
  return [
    ...(hidesChange ? [secretNote(name)] : []),
    ...changes.map((change) => valueDetail(name, change)),
    ...texts,
  ];
}

/** A byte that is not UTF-8 is held as a lone surrogate, and all of those would print alike. */
const withBytesSpelt = (text: string): string =>
  text.replace(/[\udc80-\udcff]/gu, (byte) => `\\x${byte.charCodeAt(0).toString(16).slice(2).toUpperCase()}`);

/** JSON has its own escape for such a byte. An escaped backslash is matched so that it cannot start one. */
const spelt = (value: Json | undefined): string | undefined =>
  value === undefined
    ? undefined
    : showJson(value).replace(/\\\\|\\udc(..)/g, (whole, byte?: string) =>
        byte ? `\\x${byte.toUpperCase()}` : whole,
      );

function valueDetail(name: string, { path, from, to }: Difference): Detail {
  const label =
    name +
    path
      .map((step) =>
        typeof step === 'string' && /^\w+$/.test(step) ? `.${step}` : `[${JSON.stringify(step)}]`,
      )
      .join('');
  const [before = '', after = ''] = [from, to];
  if (
    typeof before === 'string' &&
    typeof after === 'string' &&
    /\n[^]/.test(`${before.trimEnd()}${after.trimEnd()}`)
  ) {
    return { kind: 'text', label, from: withBytesSpelt(before), to: withBytesSpelt(after) };
  }
  return { kind: 'value', label, from: spelt(from), to: spelt(to) };
}

function textDetail({ name, from, to, opaque }: TextChange): Detail {
  const isEmptyFile = !from && !to;
  if (isEmptyFile)
    return { kind: 'note', text: `${name}: an empty file was ${to === undefined ? 'removed' : 'added'}` };
  return opaque
    ? { kind: 'value', label: name, from, to }
    : { kind: 'text', label: name, from: withBytesSpelt(from ?? ''), to: withBytesSpelt(to ?? '') };
}

function explanationOf(diagnostic: Diagnostic): Detail[] {
  const note = (text: string, { file, line }: Place = {}): Detail => ({
    kind: 'note',
    text: withoutCitation(text, { file, line }),
    place: { file, line },
  });
  const { message, file, steps = [], related, notes = [] } = diagnostic;
  const places = [
    ...(file ? [note('At', diagnostic)] : []),
    ...related.map((entry) => note(entry.message, entry)),
  ];
  return [
    ...message
      .split('\n')
      .slice(1)
      .map((line) => note(line)),
    ...(steps.length > 0 ? steps.map((step, index) => note(`${index + 1}. ${step.message}`, step)) : places),
    ...notes.map((text) => note(text)),
  ];
}

/** A unified diff. `@` lines part its hunks. */
export function diffLines(from: string, to: string, context: number): DiffLine[] {
  const patch = structuredPatch('', '', from, to, '', '', { context, maxEditLength: MOST_CHANGED_LINES });
  if (!patch) {
    const all = (sign: '+' | '-', text: string): DiffLine[] =>
      text
        ? text
            .replace(/\n$/, '')
            .split('\n')
            .map((line) => ({ sign, text: line }))
        : [];
    return [...all('-', from), ...all('+', to)];
  }
  return patch.hunks.flatMap(({ newStart, lines }): DiffLine[] => [
    ...(from && to ? [{ sign: '@', text: `line ${newStart}` } as const] : []),
    ...lines.map((line): DiffLine => {
      const sign = line.charAt(0);
      return sign === '+' || sign === '-' || sign === ' '
        ? { sign, text: line.slice(1) }
        : { sign: '@', text: 'no line end here' };
    }),
  ]);
}

/** All of a finding's details as the lines of one diff. Texts go last, or a value would read as one of their lines. */
export function detailLines(fact: Change, context: number): DiffLine[] {
  const details = detailsOf(fact).sort((a, b) => Number(a.kind === 'text') - Number(b.kind === 'text'));
  return details.flatMap((detail): DiffLine[] => {
    if (detail.kind === 'note')
      return [
        { sign: ' ', text: detail.place?.file ? `${detail.text} ${editText(detail.place)}` : detail.text },
      ];
    if (detail.kind === 'text')
      return [{ sign: '@', text: detail.label }, ...diffLines(detail.from, detail.to, context)];
    const line = (sign: '+' | '-', value: string | undefined): DiffLine[] =>
      value === undefined ? [] : [{ sign, text: `${detail.label}: ${value}` }];
    return [...line('-', detail.from), ...line('+', detail.to)];
  });
}
