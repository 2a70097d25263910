import type { Attempt } from '../attempt';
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
import { DirectTier } from './direct-tier';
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

export function createModuleRuby(environment: Environment, library: Library, attempt: Attempt): ModuleRuby {
  const bridge = new Bridge(environment, library, ANSWERS, attempt);
  const direct = new DirectTier(bridge, attempt.rubyTier === 'direct');
  const interpreter = typeInterpreter(bridge);
  return {
    renderTemplate: (context, text, file) => renderTemplate(bridge, direct, context, text, file),
    loadFunction: (context, name, file, api) =>
      (api === 'modern' ? loadModernFunction : loadLegacyFunction)(bridge, direct, context, name, file),
    loadResourceType: (context, name, file) => loadResourceType(bridge, interpreter, context, name, file),
    binaryTexts: bridge.binaryTexts,
    get isAtRest() {
      return direct.isAtRest;
    },
    hasSet: (binding) => direct.hasSet(binding),
    freeze: (hashes) => bridge.loans.freeze(hashes),
    isFrozen: direct.isFrozen,
    repeat: (note, context) => direct.repeat(note, context),
    finish: () => bridge.reviewKept(),
    mustRepeat: () => direct.end(),
    loadDataType: (context, name, file) => loadDataType(bridge, context, name, file),
  };
}
