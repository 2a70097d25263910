import { nodeStatusOf } from '../../analysis';
import { nodeTask } from '../lasting/lasting';
import { findingsOf } from './node-findings';

export const nodeFindings = nodeTask({
  name: 'findings',
  answer: ([{ analysis, mayBeEmpty, ...about }]) =>
    findingsOf(analysis, nodeStatusOf(analysis, mayBeEmpty), about),
});
