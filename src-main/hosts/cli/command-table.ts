import type { CommandTable } from './command';

export const COMMANDS: CommandTable = {
  open: { summary: 'Open the workbench (the default command)', load: () => import('./commands/open') },
  init: {
    summary: 'Make up what a codebase lacks, so that its nodes compile',
    load: () => import('./commands/init'),
  },
  nodes: {
    summary: 'List the known nodes, and what keeps them from compiling in full',
    load: () => import('./commands/nodes'),
  },
  compile: {
    summary: 'Print the catalogs that Puppet would compile',
    load: () => import('./commands/compile'),
  },
  check: { summary: 'Find problems, explain them and offer fixes', load: () => import('./commands/check') },
  validate: {
    summary: 'Check files without a node, in every branch',
    load: () => import('./commands/validate'),
  },
  graph: { summary: "Draw a node's dependency graph", load: () => import('./commands/graph') },
  why: {
    summary: 'Say why a resource is in the catalog, or why it runs before another',
    load: () => import('./commands/why'),
  },
  describe: {
    summary: 'Say what a role or node does, or write a handbook',
    load: () => import('./commands/describe'),
  },
  uses: { summary: 'Show what a class, key, fact or file reaches', load: () => import('./commands/uses') },
  cat: { summary: 'Print a file as it lands on the node', load: () => import('./commands/cat') },
  log: { summary: 'List the commits that changed a resource', load: () => import('./commands/log') },
  simulate: {
    summary: "Show the agent's order, and what is refreshed or skipped",
    load: () => import('./commands/simulate'),
  },
  explain: {
    summary: "Tell a real run's log or report at its source lines",
    load: () => import('./commands/explain'),
  },
  lookup: { summary: 'Answer a Hiera lookup, with its trace', load: () => import('./commands/lookup') },
  diff: { summary: "Show what a change does to every node's catalog", load: () => import('./commands/diff') },
  import: {
    summary: 'Take a snapshot of the live site from PuppetDB',
    load: () => import('./commands/import'),
  },
  drift: {
    summary: "Show where the live site's catalogs differ from this code",
    load: () => import('./commands/drift'),
  },
  upgrade: {
    summary: 'Show what breaks or changes under a newer Puppet',
    load: () => import('./commands/upgrade'),
  },
  unused: {
    summary: 'List code and data that no known node reaches',
    load: () => import('./commands/unused'),
  },
  query: { summary: "Run SQL over all nodes' catalogs", load: () => import('./commands/query') },
  lsp: { summary: 'Serve your own editor as a language server', load: () => import('./commands/lsp') },
  modules: { summary: 'Manage the local module repository', load: () => import('./commands/modules') },
};
