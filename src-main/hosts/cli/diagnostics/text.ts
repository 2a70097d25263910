/** Diagnostics for a person at a terminal. */
import type { ToQuote } from '../../../../src-shared/api/local';
import {
  labelOf,
  type Comparison,
  type CycleStep,
  type Diagnostic,
  type Fix,
  type Label,
  type Related,
  type SharedDiagnostic,
} from '../../../../src-shared/diagnostic';
import { listOf } from '../../../../src-shared/wording';
import { paint, placeText, type Style } from '../output';
import { excerpt, MARGIN, showEdits, type Sources } from './excerpt';

export const COLOURS: Readonly<Record<Label, Style>> = {
  error: 'red',
  'not evaluated': 'yellow',
  warning: 'yellow',
  hint: 'green',
};

const AUTHORS = { own: 'your code', 'third-party': 'third-party module', nobody: 'nobody wrote this' };

const WIDTH = 110;

/** Breaks prose between words. Later lines are indented to where the text starts. */
function wrapped(lead: string, text: string): string[] {
  const lines = [''];
  for (const word of text.split(' ')) {
    const last = lines.at(-1) ?? '';
    if (last !== '' && lead.length + last.length + word.length >= WIDTH) lines.push(word);
    else lines[lines.length - 1] = last === '' ? word : `${last} ${word}`;
  }
  return lines.map((line, index) => (index === 0 ? lead : ' '.repeat(lead.length)) + line);
}

/** One line: what, then where. */
export const mention = ({ message, ...place }: Related): string =>
  place.file ? `${message}  ${paint('dim', placeText(place))}` : message;

/** Steps that somebody wrote come with their line of source. */
export function stepLines(steps: readonly CycleStep[], sources: Sources, ownStyle: Style): string[] {
  return steps.flatMap((step, index) => {
    const author = AUTHORS[step.author ?? 'own'];
    const sentence = wrapped(`${String(index + 1).padStart(3)}. `, step.message);
    const isImplied = step.author === 'nobody' && step.cause === 'containment';
    const related = step.related?.flatMap((each) => excerpt(each, sources, 'cyan', each.message)) ?? [];
    if (isImplied) return [...sentence, ...related];
    return [
      ...sentence,
      ...excerpt(step, sources, step.author === 'own' ? ownStyle : 'cyan', author),
      ...related,
    ];
  });
}

function comparisonLines({ headings, rows }: Comparison): string[] {
  if (rows.length === 0) return [];
  const cell = (text: string | undefined): string => {
    const flat = (text ?? '(not set)').replace(/\s+/g, ' ');
    return flat.length > 44 ? `${flat.slice(0, 43)}…` : flat;
  };
  const nameWidth = Math.max(...rows.map(({ name }) => name.length));
  const firstWidth = Math.max(headings[0].length, ...rows.map(({ first }) => cell(first).length));
  const line = (sign: string, name: string, first: string, second: string): string =>
    `${MARGIN} ${sign} ${name.padEnd(nameWidth)}  ${first.padEnd(firstWidth)}  ${second}`;
  return [
    paint('dim', line(' ', '', ...headings)),
    ...rows.map(({ name, first, second, equal }) =>
      equal
        ? line(' ', name, cell(first), cell(second))
        : paint('yellow', line('≠', name, cell(first), cell(second))),
    ),
  ];
}

function fixLines({ title, note, effect, edits }: Fix, sources: Sources, label = 'fix'): string[] {
  return [
    `${paint('green', label)}: ${title}`,
    ...showEdits(edits, sources),
    ...[note, effect].flatMap((text) => (text ? wrapped(`${MARGIN} = `, text) : [])),
  ];
}

const isOnLineOf = (related: Related, { file, line }: Diagnostic): boolean =>
  related.file === file && related.line === line;

export function diagnosticLines(
  diagnostic: Diagnostic & Partial<SharedDiagnostic>,
  sources: Sources,
  nodeCount: number,
): string[] {
  const { code, message, related, steps, comparison, notes = [], fixes = [], nodes = [] } = diagnostic;
  const colour = COLOURS[labelOf(diagnostic)];
  const parts = related.filter(({ trail }) => !trail);
  // What is said of the problem's own line becomes its label.
  const label = parts.findLast((each) => isOnLineOf(each, diagnostic) && each.column === diagnostic.column);
  const others = parts.filter((each) => each !== label);
  return [
    `${paint(colour, `${labelOf(diagnostic)}[${code}]`)}: ${paint('bold', message)}`,
    ...(steps ? stepLines(steps, sources, colour) : excerpt(diagnostic, sources, colour, label?.message)),
    ...others.flatMap((each) => excerpt(each, sources, 'cyan', each.message)),
    ...(comparison ? comparisonLines(comparison) : []),
    ...notes.flatMap((note) => wrapped(`${MARGIN} = `, note)),
    ...related.filter(({ trail }) => trail).map((each) => `${MARGIN} ${paint('dim', '·')} ${mention(each)}`),
    ...(nodeCount > 1 && nodes.length > 0
      ? [`${MARGIN} = on ${nodes.length === nodeCount ? `all ${nodeCount} nodes` : listOf(nodes)}`]
      : []),
    ...fixes.flatMap((fix, index) => fixLines(fix, sources, index === 0 ? 'fix' : 'or')),
  ];
}

export const placesInSteps = (steps: readonly CycleStep[]): ToQuote['places'] =>
  steps.flatMap((step) => [step, ...(step.related ?? [])]);

/** All that showing the diagnostics may quote. */
export const quotedBy = (diagnostics: readonly Diagnostic[]): ToQuote => ({
  places: diagnostics.flatMap((diagnostic) => [
    ...(diagnostic.steps ? placesInSteps(diagnostic.steps) : [diagnostic]),
    ...diagnostic.related.filter(({ trail }) => !trail),
  ]),
  fixes: diagnostics.flatMap(({ fixes = [] }) => fixes.map(({ edits }) => edits)),
});
