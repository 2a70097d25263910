/** Monaco takes Markdown. Text from a codebase is escaped on the way, so that it stays text. */
import type { IMarkdownString } from 'monaco-editor/editor';
import type { Place } from '../../../src-shared/diagnostic';
import type { HoverPart } from '../../../src-shared/editor';
import { shortPath } from '../../ui';

export const OPEN_PLACE_COMMAND = 'catwalk.openPlace';

const escaped = (text: string): string => text.replace(/[!-/:-@[-`{-~]/g, '\\$&').replace(/^[ \t]+/gm, '');

export const plainText = (text: string): IMarkdownString => ({ value: escaped(text) });

export function hoverText(parts: readonly HoverPart[]): IMarkdownString {
  return { value: parts.map(toMarkdown).join('\n\n'), isTrusted: { enabledCommands: [OPEN_PLACE_COMMAND] } };
}

function toMarkdown(part: HoverPart): string {
  if (part.kind === 'heading') return `**${escaped(part.text)}**`;
  if (part.kind === 'text')
    return part.place ? `${escaped(part.text)} ${link(part.place)}` : escaped(part.text);
  const longestRun = (part.text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}puppet\n${part.text}\n${fence}`;
}

function link({ file = '', line, column }: Place): string {
  const argument = encodeURIComponent(JSON.stringify([{ file, line, column }]));
  const label = escaped(line ? `${shortPath(file)}:${line}` : shortPath(file));
  return `[${label}](<command:${OPEN_PLACE_COMMAND}?${argument}>)`;
}
