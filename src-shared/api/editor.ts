import { z } from 'zod';
import type {
  Completions,
  Examination,
  FileOnNode,
  FileReach,
  FileStructure,
  FoundDefinition,
  Hover,
  Locations,
  Renameable,
  RenamePlan,
  SignatureHelp,
  ValueHint,
} from '../editor';
import { nodeAt, nodeName, path, request, revision } from './contract';
import type { NodesProgress } from './overview';

const file = { path, rev: revision.optional() };
const position = z.object({ line: z.number().int().min(1), column: z.number().int().min(1) });

/** With a node, answers also draw on its compile, unless they are wanted `atOnce`. */
const cursor = { ...file, position, node: nodeName.optional(), atOnce: z.boolean().optional() };

/** The compile then serves hovers too. One in the `background` keeps out of their way instead. */
const examined = { path, node: nodeName, background: z.boolean() };

/** These read unsaved text, and work on code that does not parse. Null means that nothing is there. */
export const editorRequests = {
  'editor/structure': request(file).returns<FileStructure>(),
  'editor/definition': request(cursor).returns<Locations | null>(),
  'editor/references': request(cursor).returns<Locations | null>(),
  'editor/hover': request(cursor).returns<Hover | null>(),
  'editor/completions': request(cursor).returns<Completions | null>(),
  'editor/signature': request(cursor).returns<SignatureHelp | null>(),
  /** Fails with `cannot-rename`, and the reason. */
  'editor/prepare-rename': request({ path, position }).returns<Renameable>(),
  /** Changes nothing. Fails with `cannot-rename`, and the reason. */
  'editor/plan-rename': request({ path, position, newName: z.string().max(1024) }).returns<RenamePlan>(),
  'editor/on-node': request({ path, ...nodeAt }).returns<FileOnNode>(),
  'editor/examine': request(examined).returns<Examination>(),
  'editor/values': request(examined).returns<ValueHint[]>(),
  /** The best matches first, and not all of very many. */
  'editor/find-definitions': request({ query: z.string().max(1024) }).returns<FoundDefinition[]>(),
  /** All known nodes, with those first that seem likely to use the file. It compiles none. */
  'editor/likely-nodes': request({ path }).returns<string[]>(),
  /** The first of these nodes that uses the file. This and the next are about saved files alone. */
  'editor/first-user': request({ path, nodes: z.array(nodeName) }).returns<string | null, NodesProgress>(),
  'editor/reach': request({ path }).returns<FileReach, NodesProgress>(),
};
