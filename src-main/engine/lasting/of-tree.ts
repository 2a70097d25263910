/** Answers that outlive their process, and need no node. */
import { RecordingTree, stillValid, type ReadSet, type SourceTree } from '../../source';
import type { Snapshot } from '../snapshot';
import type { TaskContext } from '../workers/task-context';
import { isSaved, storeFor, VERSIONS_KEPT } from './policy';

/** `answer` must use nothing but its arguments, and give no secret. `Question` must be all JSON. */
export interface TreeRecipe<Question, Answer> {
  readonly name: string;
  answer(tree: SourceTree, question: Question): Answer;
  isRepeatable?(answer: Answer): boolean;
}

/** `tree` is that of `snapshot`. */
export function askTree<Question, Answer>(
  recipe: TreeRecipe<Question, Answer>,
  { tree, snapshot }: { tree: SourceTree; snapshot: Snapshot },
  question: Question,
  { results }: TaskContext,
): Answer {
  const store = storeFor([snapshot], results);
  const key = JSON.stringify([recipe.name, question]);
  const versions = store?.get<{ reads: ReadSet; answer: Answer }[]>(key) ?? [];
  const known = versions.find(({ reads }) => stillValid(reads, tree));
  if (known) return known.answer;
  const recorder = new RecordingTree(tree);
  const answer = recipe.answer(recorder, question);
  if (isSaved(snapshot) && (recipe.isRepeatable?.(answer) ?? true))
    store?.set(key, [{ reads: recorder.readSet, answer }, ...versions].slice(0, VERSIONS_KEPT));
  return answer;
}
