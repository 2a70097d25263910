import { PuppetError } from '../../values/error';
import type { Environment, ModuleRuby } from '../context';

export function createModuleRuby(_environment: Environment): ModuleRuby {
  const unsupported = (): never => {
    throw new PuppetError('unsupported', 'Ruby code cannot be run yet.');
  };
  return {
    renderTemplate: unsupported,
    loadFunction: unsupported,
    loadResourceType: unsupported,
    loadDataType: unsupported,
  };
}
