import type { NodeStatus } from '../../../src-shared/basis';
import { REDACTED, writeJson } from '../../../src-shared/json';
import type { DistinctValue } from '../../../src-shared/questions/values';
import { nodeStatusOf } from '../../analysis';
import { explainLookup, type LookupQuestion } from '../explain/lookup';
import { askNode, type NodeRecipe } from '../lasting/lasting';
import type { Target } from '../snapshot';
import type { TaskContext } from '../workers/task-context';

export type ValueQuestion = Pick<LookupQuestion, 'key' | 'merge'>;

export interface NodeValue extends Omit<DistinctValue, 'nodes'> {
  status: NodeStatus;
}

/** With what stands for a value that is encrypted, where there is no key. */
const HIDDEN = [REDACTED, '‹secret ', '<encrypted '];

const VALUE: NodeRecipe<NodeValue, ValueQuestion> = {
  name: 'value',
  answer([{ analysis, name, mayBeEmpty, showSensitive }], question) {
    const status = nodeStatusOf(analysis, mayBeEmpty);
    const answer = explainLookup(analysis.compilation, { ...question, node: name, showSensitive });
    const { found, value, error, steps, incomplete } = answer;
    return {
      status: status === 'complete' && incomplete ? 'incomplete' : status,
      found,
      value,
      ...(error && { error: error.message }),
      ...(HIDDEN.some((mark) => writeJson(value).includes(mark)) && { masked: true }),
      places: steps.flatMap(({ outcome, place }) =>
        outcome === 'found' && place ? { file: place.file, line: place.line } : [],
      ),
    };
  },
};

export const nodeValue = (
  { key, merge, ...target }: Target & ValueQuestion,
  context: TaskContext,
): Promise<NodeValue> => askNode(VALUE, target, { key, merge }, context);
