import { detailLines, type DiffLine } from '../details';
import type { Comparison, NodeDiff } from '../change';
import { effectText, type FileEffect, type Group } from '../groups';
import { causesText, outlineOf } from '../outline';
import { signOf, statusText, STATUSES } from '../wording';
import { escapeMarkup } from '../../markup';
import stylesheet from './report.css?raw';
import { countOf } from '../../wording';

const CONTEXT_LINES = 3;
const TONES = {
  '+': 'added',
  '-': 'removed',
  '~': 'changed',
  '!': 'removed',
  '>': 'effect',
  '@': 'label',
  ' ': 'context',
};

/** One page with no script and nothing to fetch. */
export function writeDiffHtml(comparison: Comparison): string {
  const { title, setUp, verdict, basis, sections, files } = outlineOf(comparison);
  const groups = sections.flatMap((section) => section.groups);
  const nodes = comparison.nodes.toSorted((a, b) => STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status));
  const parts = [
    ...sections.map((section) =>
      part(
        section.title,
        section.groups.map((group) => groupHtml(group, !section.isBookkeeping)),
        !section.isBookkeeping,
      ),
    ),
    ...(files.length > 0 ? [part('Edited files', files.map(fileHtml), true)] : []),
    part(
      'Nodes',
      nodes.map((node) => nodeHtml(node, groups)),
      true,
    ),
  ];
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Catalog changes: ${escapeMarkup(title)}</title>
<style>${stylesheet}</style>
</head>
<body>
<main>
<h1>${escapeMarkup(title)}</h1>
<p class="verdict">${verdict}</p>
${[...[setUp, ...basis].filter(Boolean).map((line) => `<p>${escapeMarkup(line)}</p>`), ...parts].join('\n')}
</main>
</body>
</html>
`;
}

function part(title: string, rows: string[], open: boolean): string {
  return `<details class="part"${open ? ' open' : ''}><summary><h2>${title}</h2> ${rows.length}</summary>\n<div class="rows">\n${rows.join('\n')}\n</div></details>`;
}

function row(name: string, aside: string, body: string, open = false): string {
  return `<details class="row"${open ? ' open' : ''}><summary><span>${name}</span><small>${aside}</small></summary>${body}</details>`;
}

const anchorOf = ({ key }: Group): string => `change-${key.replace(/\W/g, '-')}`;

function groupHtml(group: Group, isProminent: boolean): string {
  const sign = signOf(group.finding);
  const lines = detailLines(group.finding, CONTEXT_LINES);
  const about = [`On ${group.nodes.join(', ')}`, causesText(group)].filter((text) => text !== undefined);
  const body = `<p id="${anchorOf(group)}">${about.map(escapeMarkup).join('<br>')}</p>${lines.length > 0 ? `<pre>${lines.map(lineHtml).join('')}</pre>` : ''}`;
  const name = `<b class="${TONES[sign]}">${escapeMarkup(sign)}</b> ${escapeMarkup(group.summary)}`;
  return row(
    name,
    countOf(group.nodes.length, 'node'),
    body,
    isProminent && lines.length > 0 && lines.length <= 24,
  );
}

const lineHtml = ({ sign, text }: DiffLine): string =>
  `<span class="${TONES[sign]}">${sign === '@' ? ' ' : sign} ${escapeMarkup(text)}\n</span>`;

function links(groups: Group[]): string {
  const items = groups.map(
    (group) => `<li><a href="#${anchorOf(group)}">${escapeMarkup(group.summary)}</a></li>`,
  );
  return items.length > 0 ? `<ul>${items.join('')}</ul>` : '<p>No changes were found.</p>';
}

function fileHtml(file: FileEffect): string {
  const reason = file.reason === undefined ? '' : `<p>${escapeMarkup(file.reason)}</p>`;
  const body = reason + (file.groups.length > 0 ? links(file.groups) : '');
  return row(escapeMarkup(file.file), effectText(file), body, file.inconclusive);
}

function nodeHtml({ node, status, incomplete, findings }: NodeDiff, groups: Group[]): string {
  const keys = new Set(findings.map(({ key }) => key));
  return row(
    escapeMarkup(node),
    statusText(status) + (incomplete ? ', incomplete' : ''),
    links(groups.filter(({ key }) => keys.has(key))),
  );
}
