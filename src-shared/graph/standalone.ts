import type { Graph } from './graph';
import type { ViewOptions } from './options';
import type { ThemeName } from './palette';

/** What an exported HTML file hands to its script. */
export interface StandaloneGraph {
  graph: Graph;
  view: ViewOptions;
  theme: ThemeName;
}
