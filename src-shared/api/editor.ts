import { z } from 'zod';
import type {
  Completions,
  FileOnNode,
  FileStructure,
  Hover,
  Locations,
  Renameable,
  RenamePlan,
  SignatureHelp,
} from '../editor';
import { nodeAt, nodeName, path, request, revision } from './contract';

const file = { path, rev: revision.optional() };
const position = z.object({ line: z.number().int().min(1), column: z.number().int().min(1) });

/** With a node, answers also draw on its compile. */
const cursor = { ...file, position, node: nodeName.optional() };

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
};
