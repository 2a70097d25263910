import { FailureError } from '../../../../src-shared/failure';
import { CODEBASE_OPTIONS } from '../codebase-options';
import { defineCommand } from '../command';

export const command = defineCommand({
  args: ['DIR'],
  options: CODEBASE_OPTIONS,
  run: () => Promise.reject(new FailureError('unsupported', 'This command is not written yet.')),
});
