import { METAPARAMETERS } from '../../compiler/builtins';
import type { AgentResource } from '../catalog';
import type { AgentError } from './view';

/** The agent checks these on classes and defines too. */
export function metaparameterErrors({ parameters }: AgentResource): AgentError[] {
  return ['noop', 'loglevel'].flatMap((attribute) => {
    const value = parameters.get(attribute);
    const legal = METAPARAMETERS.get(attribute)?.values ?? [];
    const isLegal = typeof value === 'object' || value === undefined || legal.includes(String(value));
    return isLegal
      ? []
      : [{ attribute, message: `${attribute} '${value}' is not one of ${legal.join(', ')}` }];
  });
}
