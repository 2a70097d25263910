import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import PdfDocument from 'pdfkit';
import { describe, expect, test } from 'vitest';
import { exportGraph, type GraphExportOptions } from '../../src-main/export/graph/export-graph';
import { readFont, runsOf } from '../../src-main/export/graph/fonts';
import { pdfScale } from '../../src-main/export/graph/pdf';
import { pngScale } from '../../src-main/export/graph/png';
import { nameOfExport, type GraphFormat } from '../../src-shared/graph/formats';
import { ALL_LEVELS, DEFAULT_VIEW, type Scope, type ViewOptions } from '../../src-shared/graph/options';
import { PALETTES } from '../../src-shared/graph/palette';
import { catwalk } from '../support/cli';
import { temporaryFolder, temporaryHome } from '../support/workbench';
import { graphFor, STAGE_CYCLE, WEB_SERVER } from './support';

const fileOf = (code: string, options: Partial<GraphExportOptions>) =>
  exportGraph(graphFor(code), { format: 'svg', theme: 'light', view: DEFAULT_VIEW, ...options });
const textOf = async (code: string, options: Partial<GraphExportOptions>) =>
  (await fileOf(code, options)).content as string;

/** pdfkit's own, which it does not declare. */
interface OpenedFont {
  _font: { font: { hasGlyphForCodePoint(code?: number): boolean } };
}

describe('formats', () => {
  test('an SVG stands alone, with its title, revision, legend and fonts', async () => {
    const svg = await textOf(WEB_SERVER, { title: 'Web role', revision: 'v1.2', theme: 'dark' });
    for (const part of [
      '>Web role<',
      'web1.example.com · v1.2',
      '>refreshes<',
      '>/etc/a<',
      'data:font/woff2;base64,',
      PALETTES.dark.background,
    ]) {
      expect(svg).toContain(part);
    }
  });

  test('a PNG has twice the size of the SVG', async () => {
    const [, width] = /width="(\d+)"/.exec(await textOf(WEB_SERVER, {}))!;
    const png = Buffer.from((await fileOf(WEB_SERVER, { format: 'png' })).content);
    expect([png.toString('latin1', 1, 4), png.readUInt32BE(16)]).toEqual(['PNG', 2 * Number(width)]);
  });

  test('a PDF embeds its fonts, and others for text that is not Latin', async () => {
    const pdf = Buffer.from(
      (await fileOf(`notify { 'a Привет 設定': }`, { format: 'pdf' })).content,
    ).toString('latin1');
    expect(pdf).toMatch(/^%PDF-/);
    expect(pdf).toMatch(/\+Inter-Regular/);
    expect(pdf).toMatch(/\+DejaVuSans/);
    expect(pdf).toMatch(/\+Unifont/);
  });

  test('an image too large to read is opened less deeply, with a notice', async () => {
    expect(pngScale({ width: 100_000, height: 500 }) * 100_000).toBeCloseTo(16_384);
    expect(pngScale({ width: 8_000, height: 8_000 }) ** 2 * 8_000 ** 2).toBeCloseTo(32_000_000);
    expect(pdfScale({ width: 500, height: 100_000 }) * 100_000).toBeCloseTo(14_400);
    const chain = Array.from(
      { length: 160 },
      (_, index) => `notify { '${'long '.repeat(12)}${index}': }`,
    ).join(' -> ');
    const { notices, size } = await fileOf(chain, { format: 'pdf', view: { ...DEFAULT_VIEW, depth: 9 } });
    expect(notices).toEqual([expect.stringContaining('so it is opened to 2 levels')]);
    expect(size!.width).toBeLessThan(1_000);
  });

  test('a long chain runs down the page, and a short one across it', async () => {
    const sizeOf = async (length: number) =>
      (
        await fileOf(
          Array.from(
            { length },
            (_, n) =>
              `class c${n} { notify { 'n${n}': } } class { 'c${n}': ${n > 0 ? `require => Class['c${n - 1}']` : ''} }`,
          ).join('\n'),
          {},
        )
      ).size!;
    expect((await sizeOf(3)).height).toBeLessThan(400);
    expect((await sizeOf(10)).width).toBeLessThan(800);
  });

  test('no label is under 10 pixels', async () => {
    const svg = await textOf(STAGE_CYCLE, {});
    expect(Math.min(...[...svg.matchAll(/font-size="([\d.]+)"/g)].map(([, size]) => Number(size)))).toBe(10);
  });

  test('a focus is marked, a simulation names its question, and a pattern is shown as it was written', async () => {
    const viewOf = (scope: Scope) => ({ view: { ...DEFAULT_VIEW, scope } });
    const around = await textOf(WEB_SERVER, viewOf({ kind: 'around', ref: 'File[/etc/a]', hops: 1 }));
    expect(around.match(/>focus</g)).toHaveLength(1);
    const question = 'If File[/etc/a] fails';
    expect(await textOf(WEB_SERVER, viewOf({ kind: 'only', refs: ['File[/etc/a]'], question }))).toContain(
      `>${question}<`,
    );
    for (const format of ['svg', 'dot'] as const) {
      const text = await textOf(String.raw`node /^web\d+/ { notify { 'a': } }`, { format });
      expect(text).toMatch(/\/\^web\\+d\+\//);
      expect(text).not.toContain('__node_regexp__');
    }
  });

  test('the legend explains added and removed edges', async () => {
    const graph = graphFor(WEB_SERVER);
    [graph.edges[0]!.change, graph.edges[1]!.change] = ['added', 'removed'];
    const { content } = await exportGraph(graph, { format: 'svg', theme: 'light', view: DEFAULT_VIEW });
    expect(content).toMatch(/>\+ added edge<[^]*>− removed edge</);
  });

  test('exports of one node have names that differ', () => {
    const name = (view: Partial<ViewOptions>, format: GraphFormat = 'pdf') =>
      nameOfExport('web1.example.com', { ...DEFAULT_VIEW, ...view }, format, 'light');
    expect([
      name({}),
      name({}, 'atlas'),
      name({ depth: ALL_LEVELS }),
      name({ scope: { kind: 'around', ref: 'File[/etc/設定]', hops: 2 } }),
      name({ scope: { kind: 'cycle', index: 1 } }),
    ]).toEqual([
      'web1.example.com.pdf',
      'web1.example.com-atlas.pdf',
      'web1.example.com-whole.pdf',
      'web1.example.com-Around-File-etc-設定-2-hops.pdf',
      'web1.example.com-Dependency-cycle-2.pdf',
    ]);
  });

  test('an HTML file holds only the part that was asked for, and titles stay data', async () => {
    const code = `${WEB_SERVER} notify { '</script><b>': before => File['/etc/a'] }`;
    const scope = { kind: 'around', ref: 'File[/etc/a]', hops: 1 } as const;
    const html = await textOf(code, { format: 'html', view: { ...DEFAULT_VIEW, scope } });
    expect(html.match(/<\/script/g)).toHaveLength(3);
    expect(html).toContain(String.raw`Notify[\u003c/script>\u003cb>]`);
    expect(html).not.toContain('certbot');
  });

  test('each script goes to a face that has its glyphs', () => {
    const pdf = new PdfDocument();
    const text = 'é Łódź Ελλάδα Привет Հայ ქართული שלום עולם مرحبا हिन्दी ไทย 設定 かな 한글 አማርኛ → ✓ ‹…› −';
    for (const run of runsOf(text, 400)) {
      const { font } = (pdf.font(readFont(run.face, 'woff')) as unknown as OpenedFont)._font;
      expect([...run.text].filter((letter) => !font.hasGlyphForCodePoint(letter.codePointAt(0)))).toEqual([]);
    }
  });

  test('DOT and Mermaid have containers as subgraphs, and the kind of each edge', async () => {
    const dot = await textOf(WEB_SERVER, { format: 'dot' });
    expect(dot).toMatch(/subgraph cluster_n\d+ \{\n\s+graph \[label="Class\[Web::Config\]"/);
    expect(dot.match(/label="refresh"/g)).toHaveLength(2);
    const mermaid = await textOf(WEB_SERVER, { format: 'mermaid' });
    expect(mermaid).toMatch(/subgraph n\d+\["Class\[Web::Config\]"\]/);
    expect(mermaid.match(/==>/g)).toHaveLength(2);
  });

  test('a title full of markup stays text', async () => {
    const code = String.raw`notify { "<b>\"]; %%{x}%% &lt;\\N${'\x1b'}": }`;
    expect(await textOf(code, {})).toContain('&#60;b&#62;&#34;]; %%{x}%% &#38;lt;\\N\uFFFD<');
    expect(await textOf(code, { format: 'dot' })).toContain(
      String.raw`"Notify[<b>\"]; %%{x}%% &amp;lt;\\N` + '\uFFFD]"',
    );
    expect(await textOf(code, { format: 'mermaid' })).toContain(
      '["Notify[#60;b#62;#34;]#59; #37;#37;#123;x#125;#37;#37; #38;lt#59;#92;N\uFFFD]"]',
    );
    expect(await textOf(code, { format: 'mermaid', title: '<i>' })).toContain('title: "‹i›');
  });

  test('a graph that Mermaid would refuse comes with a notice', async () => {
    const view = { ...DEFAULT_VIEW, depth: 9 };
    const { notices } = await fileOf("600.each |$n| { notify { sprintf('%090d', $n): } }", {
      format: 'mermaid',
      view,
    });
    expect(notices).toEqual([expect.stringContaining('maxTextSize')]);
  });

  test('so does a short one with too many edges', async () => {
    async function noticesFor(edges: number) {
      const code = `notify { 'hub': } ${edges}.each |$n| { notify { "\${n}": require => Notify['hub'] } }`;
      return (await fileOf(code, { format: 'mermaid', view: { ...DEFAULT_VIEW, depth: 9 } })).notices;
    }
    expect(await noticesFor(500)).toEqual([]);
    expect(await noticesFor(501)).toEqual([expect.stringContaining('raise its maxEdges to 501.')]);
  });
});

describe('catwalk graph', () => {
  function graphOfCode(code: string, ...args: string[]) {
    temporaryHome();
    return catwalk('graph', temporaryFolder({ 'manifests/site.pp': code }), ...args);
  }

  test("writes the format that the file's ending names", async () => {
    const file = join(temporaryFolder(), 'web.png');
    expect(await graphOfCode(WEB_SERVER, '-o', file)).toMatchObject({ status: 0, stdout: '' });
    expect(readFileSync(file).toString('latin1', 1, 4)).toBe('PNG');
  });

  test('focuses on a reference as Puppet code spells it, and gives each edge its place', async () => {
    const { stdout } = await graphOfCode(WEB_SERVER, '--format', 'json', '--focus', "File['/etc/a']");
    const relationships = [{ file: 'manifests/site.pp', line: 3 }];
    expect(JSON.parse(stdout).edges).toMatchObject([
      { from: 'File[/etc/a]', to: 'Service[nginx]', refresh: true, relationships },
      { from: 'Package[nginx]', to: 'File[/etc/a]', refresh: false, relationships },
    ]);
  });

  test('hides the secrets in titles, unless they are asked for', async () => {
    const code = `class db ($old = Sensitive('hunter-1'), $new = Sensitive('hunter-2'), $user = Sensitive('mysql')) {
        exec { ["/bin/mysql -p\${old.unwrap}", "/bin/mysql -p\${new.unwrap}"]: }
        Exec["/bin/mysql -p\${old.unwrap}"] -> Exec["/bin/mysql -p\${new.unwrap}"] -> Exec["/bin/mysql -p\${old.unwrap}"]
      }
      include db`;
    const args = ['--format', 'json', '--focus', 'Exec[/bin/mysql -phunter-1]'];
    const { stdout } = await graphOfCode(code, ...args);
    expect(stdout).not.toContain('hunter');
    expect(JSON.parse(stdout).edges).toContainEqual(
      expect.objectContaining({ from: 'Exec[/bin/mysql -p‹secret 1›]', to: 'Exec[/bin/mysql -p‹secret 2›]' }),
    );
    expect((await graphOfCode(code, ...args, '--show-sensitive')).stdout).toContain('hunter-2');
  });

  test('draws a cycle, and fails because of it', async () => {
    const { status, stdout, stderr } = await graphOfCode(STAGE_CYCLE, '--cycles', '--format', 'mermaid');
    expect([status, stderr]).toEqual([1, expect.stringContaining('has a dependency cycle')]);
    expect(stdout).toContain('step 1');
  });

  test.each([
    [['-o', 'graph.bmp'], 64, 'names no format'],
    [['--hops', '2'], 64, '--hops needs --focus'],
    [['--focus', 'File[/etc/c]'], 1, 'File[/etc/c]'],
  ])('refuses %j', async (args, status, message) => {
    expect(await graphOfCode(WEB_SERVER, ...args)).toMatchObject({
      status,
      stderr: expect.stringContaining(message),
    });
  });
});
