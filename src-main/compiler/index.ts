/**
 * Compiling a node, writing its catalog, and asking about it afterwards. Code outside the compiler imports only
 * this file and four others: `settings.ts` (what goes in), `model.ts` (what comes out), and, for what needs no
 * compile, `builtins.ts` and `loading/index.ts`.
 */
export { servedValue, storedParameters, storedValue } from './catalog/as-stored';
export { withBinaryStrings } from './catalog/binary-strings';
export { exportsOf } from './catalog/exports';
export {
  finalParameters,
  finishedIn,
  nodePatternOf,
  toCatalog,
  toCatalogResource,
  toOutline,
} from './catalog/to-catalog';
export { compile } from './compile';
export { storedFacts } from './evaluation/node-variables';
export { placeOnly } from './evaluation/problems';
export { headlineOf } from './headline';
export {
  fixedLegacyFacts,
  isLegacyFact,
  isSurelyLegacyFact,
  legacyFactsOfInterface,
  structuredPathOf,
} from './legacy-facts';
export { Names, UNLOADABLE, type NameUser } from './names';
export { hasType, traceLookup, typeWrittenAs, variableValueIn } from './node-scope';
