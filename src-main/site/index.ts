/** A live site, offline: its snapshots. `import/` takes them, and `query/` speaks PuppetDB's languages. */
export type { SiteClasses, SiteNode, SiteSnapshot } from './snapshot';
export { Snapshots, type Draft } from './snapshots';
