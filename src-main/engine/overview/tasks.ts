import { nodeStatusOf } from '../../analysis';
import { nodeTask } from '../lasting/lasting';
import { findingsOf } from './node-findings';

export const nodeFindings = nodeTask({
  name: 'findings',
  answer: ([{ analysis, mayBeEmpty, factsSource }]) =>
    findingsOf(analysis, nodeStatusOf(analysis, mayBeEmpty), factsSource),
});
