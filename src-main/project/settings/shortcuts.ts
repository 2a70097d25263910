import { FailureError } from '../../../src-shared/failure';
import type { CompileSettings } from '../../compiler/settings';

const MODES = ['on', 'off', 'compare'] as const;

export function shortcuts(): CompileSettings['shortcuts'] {
  const given = process.env.CATWALK_SHORTCUTS || 'on';
  const mode = MODES.find((each) => each === given);
  if (!mode)
    throw new FailureError('bad-settings', `CATWALK_SHORTCUTS must be on, off or compare, not '${given}'.`);
  return mode;
}
