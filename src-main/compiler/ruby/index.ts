import type { ModuleRuby } from '../context';
import type { Environment } from '../environment';
import type { Library } from '../loading/library';
import { CATALOG_ANSWERS } from './answers/catalog';
import { CODE_ANSWERS } from './answers/code';
import { ENVIRONMENT_ANSWERS } from './answers/environment';
import { SCOPE_ANSWERS } from './answers/scope';
import { TEMPLATE_ANSWERS } from './answers/template';
import { VALUE_ANSWERS } from './answers/values';
import { Bridge } from './bridge';
import { loadDataType } from './data-types';
import { loadLegacyFunction, loadModernFunction } from './functions';
import { loadResourceType, typeInterpreter } from './resource-types';
import { renderTemplate } from './templates';

/** Every question that Ruby may ask. Nothing else of the compiler is within its reach. */
const ANSWERS = new Map(
  [
    SCOPE_ANSWERS,
    TEMPLATE_ANSWERS,
    CATALOG_ANSWERS,
    CODE_ANSWERS,
    ENVIRONMENT_ANSWERS,
    VALUE_ANSWERS,
  ].flatMap((answers) => Object.entries(answers)),
);

export function createModuleRuby(environment: Environment, library: Library): ModuleRuby {
  const bridge = new Bridge(environment, library, ANSWERS);
  const interpreter = typeInterpreter(bridge);
  return {
    renderTemplate: (context, text, file) => renderTemplate(bridge, context, text, file),
    loadFunction: (context, name, file, api) =>
      (api === 'modern' ? loadModernFunction : loadLegacyFunction)(bridge, context, name, file),
    loadResourceType: (context, name, file) => loadResourceType(bridge, interpreter, context, name, file),
    finish: () => bridge.reviewKept(),
    loadDataType: (context, name, file) => loadDataType(bridge, context, name, file),
  };
}
