import type { Environment, ModuleRuby } from '../context';
import { ModuleAgent } from './agent';
import { CATALOG_ANSWERS } from './answers/catalog';
import { ENVIRONMENT_ANSWERS } from './answers/environment';
import { SCOPE_ANSWERS } from './answers/scope';
import { VALUE_ANSWERS } from './answers/values';
import { Bridge } from './bridge';
import { loadDataType } from './data-types';
import { loadLegacyFunction, loadModernFunction } from './functions';
import { loadResourceType } from './resource-types';
import { renderTemplate } from './templates';

/** Every question that Ruby may ask. Nothing else of the compiler is within its reach. */
const ANSWERS = new Map(
  Object.entries({ ...SCOPE_ANSWERS, ...CATALOG_ANSWERS, ...ENVIRONMENT_ANSWERS, ...VALUE_ANSWERS }),
);

export function createModuleRuby(environment: Environment): ModuleRuby {
  const bridge = new Bridge(environment, ANSWERS);
  const agent = new ModuleAgent(bridge);
  return {
    renderTemplate: (context, text, file) => renderTemplate(bridge, context, text, file),
    loadFunction: (context, name, file, api) =>
      (api === 'modern' ? loadModernFunction : loadLegacyFunction)(bridge, context, name, file),
    loadResourceType: (context, name, file) => loadResourceType(bridge, agent, context, name, file),
    loadDataType: (context, name, file) => loadDataType(bridge, context, name, file),
  };
}
