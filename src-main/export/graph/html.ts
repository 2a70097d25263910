import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import elkFile from 'elkjs/lib/elk.bundled.js?asset';
import { script, stylesheet } from 'virtual:graph-viewer';
import type { Graph } from '../../../src-shared/graph/graph';
import { NO_FILTERS, type ViewOptions } from '../../../src-shared/graph/options';
import { subtitleOf, type PageOptions } from '../../../src-shared/graph/page';
import { applyScope } from '../../../src-shared/graph/scope';
import type { StandaloneGraph } from '../../../src-shared/graph/standalone';
import { printable } from '../../../src-shared/graph/text';
import { escapeMarkup } from '../../../src-shared/markup';
import { fontFaces } from './svg';

const NOTICES =
  'Made with Catwalk. It holds elkjs (Eclipse Public License 2.0, source at https://github.com/kieler/elkjs), ' +
  'd3 (ISC licence, copyright Mike Bostock) and the font Inter (SIL Open Font License 1.1).';

/** A file that is handed on holds the part that was asked for, and no more. */
function partOf(whole: Graph, view: ViewOptions): Pick<StandaloneGraph, 'graph' | 'view'> {
  const { scope, filters } = view;
  // A path must be found before it is filtered.
  const { graph } = applyScope(whole, scope, scope.kind === 'everything' ? filters : NO_FILTERS);
  const refs = new Set(graph.resources.map(({ ref }) => ref));
  return {
    graph: {
      ...graph,
      resources: graph.resources.map((each) => ({
        ...each,
        tags: each.tags.filter((tag) => filters.tags.includes(tag)),
      })),
      cycles: graph.cycles.filter(({ steps }) => steps.some(({ from }) => refs.has(from))),
      inclusions: scope.kind === 'includes' ? graph.inclusions : [],
    },
    view: { ...view, scope: scope.kind === 'cycle' ? { kind: 'cycle' } : scope },
  };
}

/** As a browser reads it, and with nothing in it that would end its element. */
const inlinable = (code: string): string =>
  code.replace(/\r\n?/g, '\n').replace(/<(?=\/script|!--)/gi, String.raw`\x3c`);

/** One file with nothing to fetch. Only its own two scripts may run. */
export function writeHtml(graph: Graph, options: PageOptions & { view: ViewOptions }): string {
  const data: StandaloneGraph = { ...partOf(graph, options.view), theme: options.theme };
  const scripts = [readFileSync(elkFile, 'utf8'), script].map(inlinable);
  const hashes = scripts.map((code) => `'sha256-${createHash('sha256').update(code).digest('base64')}'`);
  const [title, subtitle] = [
    options.title ?? graph.node,
    subtitleOf({ ...options.view, node: graph.node }, options),
  ].map((text) => escapeMarkup(printable(text)));
  return `<!doctype html>
<!-- ${NOTICES} -->
<html lang="en" data-theme="${options.theme}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; font-src data:; script-src ${hashes.join(' ')}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${fontFaces()}${stylesheet}</style>
</head>
<body>
<header><hgroup><h1>${title}</h1><p>${subtitle}</p></hgroup></header>
<noscript>This graph is drawn by a script.</noscript>
<script type="application/json" id="graph">${JSON.stringify(data).replaceAll('<', String.raw`\u003c`)}</script>
${scripts.map((code) => `<script>${code}</script>`).join('\n')}
</body>
</html>
`;
}
