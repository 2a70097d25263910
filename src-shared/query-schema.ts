/** The tables that `query` offers, each with its columns after `node`. */
export const TABLES = {
  nodes: ['compiled INTEGER', 'incomplete INTEGER', 'resources INTEGER'],
  resources: [
    'ref TEXT',
    'type TEXT',
    'title TEXT',
    'file TEXT',
    'line INTEGER',
    'exported INTEGER',
    'name TEXT',
  ],
  parameters: ['ref TEXT', 'name TEXT', 'value', 'json TEXT'],
  tags: ['ref TEXT', 'tag TEXT'],
  edges: ['source TEXT', 'target TEXT', 'cause TEXT', 'refresh INTEGER', 'file TEXT', 'line INTEGER'],
  facts: ['name TEXT', 'value', 'json TEXT'],
  lookups: ['key TEXT', 'found INTEGER', 'value', 'json TEXT', 'level TEXT', 'file TEXT', 'line INTEGER'],
  files: ['path TEXT', 'module TEXT', 'served INTEGER'],
} as const;

export const describeTables = (): string[] =>
  Object.entries(TABLES).map(
    ([name, columns]) => `${name} (node, ${columns.map((column) => column.split(' ')[0]).join(', ')})`,
  );
