/** The script of an exported HTML graph. `src-main/export/graph/html.ts` writes the page around it. */
import type ElkEngine from 'elkjs/lib/elk-api.js';
import type { StandaloneGraph } from '../../../src-shared/graph/standalone';
import '../../styles/tokens.css';
import './page.css';
import { searchField } from './search';
import { Viewer } from './viewer';

/** From the page's other script. */
declare const ELK: typeof ElkEngine;

const data = JSON.parse(document.getElementById('graph')?.textContent ?? '') as StandaloneGraph;
const elk = new ELK();
const viewer = new Viewer(data, (graph) => elk.layout(graph));
document.querySelector('header')?.append(
  searchField(data.graph.resources, (ref) => void viewer.find(ref)),
  ...viewer.buttons,
);
void viewer.show();
