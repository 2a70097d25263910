/** Who may import what. dependency-cruiser holds these rules, and imports of types count too. */

/**
 * Each folder may import from those before it, and only through these entry files.
 * Those beside an `index` that are no subject of their own are heavy, and loaded on demand.
 */
const LAYERS = {
  storage: ['atomic-write', 'disk-errors', 'home', 'installation', 'sqlite', 'store'],
  source: ['index', 'git/index', 'saved-text'],
  language: ['index', 'ast'],
  values: ['index'],
  ruby: ['erb', 'puppetfile', 'parse/index', 'direct/index', 'sandbox/index'],
  hiera: ['index'],
  compiler: ['index', 'model', 'settings', 'builtins', 'loading/index'],
  agent: ['index'],
  analysis: ['index', '*/index'],
  export: ['graph/export-graph'],
  modules: ['index'],
  site: ['index', '*/index'],
  project: ['index', 'settings/sharing'],
  engine: ['index', 'explain/quote', 'modules/remote', 'site/import'],
  workbench: ['workbench', 'connection', 'enclosing', 'local-client', 'typed-paths'],
  hosts: [],
};

/** These see the world only through a SourceTree. */
const PURE_LAYERS = ['language', 'values', 'hiera', 'compiler', 'agent', 'analysis'];

/** A cycle is allowed only if it lies wholly within one of these. */
const CYCLES = [
  { files: 'language/lexer/(code|heredoc|strings)\\.ts', reason: 'Strings hold code, which holds strings.' },
  { files: 'language/parser/', reason: 'Statements and expressions hold each other.' },
  {
    files: 'values/((arithmetic|compare|hash|iterable|signature|text|value)\\.ts|(format|new|types)/)',
    reason:
      'A type is a value and has values as parameters, so comparing, printing or making one needs the other.',
  },
  {
    files: 'compiler/(evaluation|catalog)/',
    reason: 'Evaluating code declares classes and defines, and declaring them evaluates code.',
  },
];

const names = Object.keys(LAYERS);
const inLayers = (layers) => `^src-main/(${layers.join('|')})/`;
const refuse = (name, comment, from, to) => ({ name, comment, from, to, severity: 'error' });

const direction = names
  .slice(0, -1)
  .map((layer, index) =>
    refuse(
      `direction-of-${layer}`,
      `${layer}/ imports only from the folders before it.`,
      { path: inLayers([layer]) },
      { path: inLayers(names.slice(index + 1)) },
    ),
  );

const entryFiles = Object.entries(LAYERS).map(([layer, entries]) =>
  refuse(
    `entry-files-of-${layer}`,
    `Import ${layer}/ through one of: ${entries.join(', ')}.`,
    { path: '^src-main/', pathNot: inLayers([layer]) },
    {
      path: inLayers([layer]),
      pathNot: `^src-main/${layer}/(${entries.join('|').replaceAll('*', '[^/]+')})\\.ts$`,
    },
  ),
);

const cyclic = CYCLES.map(({ files }) => `^src-main/${files}`);
const cycles = [
  refuse('cycle', 'Move what both files need into a third.', { pathNot: cyclic }, { circular: true }),
  ...cyclic.map((files) =>
    refuse(
      'wider-cycle',
      'This cycle leaves the files in which it is allowed.',
      { path: files },
      { circular: true, via: { pathNot: files } },
    ),
  ),
];

const sides = [
  refuse(
    'shared-stands-alone',
    'src-shared/ serves both sides.',
    { path: '^src-shared/' },
    { path: '^src-(main|renderer)/' },
  ),
  refuse(
    'renderer-knows-the-api',
    'The renderer knows only the API.',
    { path: '^src-renderer/' },
    { path: '^src-main/' },
  ),
  refuse(
    'service-knows-no-page',
    'The service knows no page.',
    { path: '^src-main/' },
    { path: '^src-renderer/' },
  ),
  refuse(
    'thin-hosts',
    'A host has no logic of its own. Make a request instead.',
    { path: inLayers(['hosts']) },
    { path: '^src-main/', pathNot: inLayers(['storage', 'workbench', 'hosts']) },
  ),
];

const packages = [
  refuse(
    'no-node',
    'This runs without Node.',
    { path: '^src-(shared|renderer)/' },
    { dependencyTypes: ['core'] },
  ),
  refuse(
    'pure',
    'This layer does no input or output of its own. Read through a SourceTree.',
    { path: inLayers(PURE_LAYERS) },
    { dependencyTypes: ['core'], path: '^(fs|child_process|net|dns|https?|os|worker_threads)(/|$)' },
  ),
  refuse(
    'electron',
    'Only the Electron shell imports electron: under plain Node that starts a download.',
    { pathNot: '^src-main/hosts/electron/' },
    { path: '(^|node_modules/)electron(/|$)' },
  ),
];

export default {
  forbidden: [...direction, ...entryFiles, ...cycles, ...sides, ...packages],
  options: { tsPreCompilationDeps: true, doNotFollow: 'node_modules', skipAnalysisNotInRules: true },
};
