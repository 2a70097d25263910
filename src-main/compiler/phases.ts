/** The steps of a compile, in Puppet's order. */
import { fromJson } from '../values';
import { assignmentOf } from './catalog/attributes';
import { markBinaryStrings } from './catalog/binary-strings';
import { declareClass, declareLazily, ensureInCatalog, runBody, runResource } from './catalog/classes';
import { passMetaparametersDown } from './catalog/metaparameters';
import { bindIdentity, checkParameters, checkWritable } from './catalog/parameters';
import type { MutableResource } from './catalog/resource';
import type { Evaluator } from './evaluation/evaluator';
import { admitAddressInCatalog, nodeVariables } from './evaluation/node-variables';
import { pastPuppetsLimit } from './evaluation/problems';
import { Scope } from './evaluation/scope';
import { serverSettings } from './evaluation/server-settings';
import { bindingOf } from './evaluation/variables';
import { LIMITS } from './limits';
import { metadataFileOf } from './loading/module-path';
import { isInCatalog } from './model';
import { NO_INPUTS } from './origins';

export function runPhases(evaluator: Evaluator): void {
  evaluator.definitions.loadMainManifest();
  setUpTopScope(evaluator);
  evaluator.log.attemptOutermost(undefined, undefined, () =>
    runBody(evaluator, evaluator.top, evaluator.definitions.main),
  );
  runNodeDefinition(evaluator);
  declareClassifiedClasses(evaluator);
  runCollectorsAndDefines(evaluator);
  evaluator.log.attempt(undefined, undefined, () => evaluator.ruby.finish());
  evaluator.arrows.applyAll();
  finishResources(evaluator);
  reportLeftovers(evaluator);
  reportIgnoredModules(evaluator);
}

const FROZEN_VARIABLES = ['facts', 'trusted', 'server_facts'];

function setUpTopScope(evaluator: Evaluator): void {
  const { top, catalog, definitions, classScopes, node, dialect, ruby } = evaluator;
  for (const [name, value] of nodeVariables(evaluator))
    top.variables.set(name, bindingOf(name, value, undefined));
  if (dialect.structuredFacts)
    ruby.freeze(FROZEN_VARIABLES.map((name) => top.variables.get(name)?.value ?? null));
  bindIdentity(top);
  classScopes.set('', top);
  if (node.factsGuessedAt) {
    const message =
      'These facts are not UTF-8. Letters beyond ASCII were read as Windows-1252, which may be wrong; save the file as UTF-8.';
    evaluator.warn(top, { code: 'guessed-encoding', message, place: node.factsGuessedAt });
  }

  const settings = new Scope(catalog.settingsClass, definitions.settings, top);
  for (const [name, value] of serverSettings(evaluator))
    settings.variables.set(name, bindingOf(name, value, undefined));
  classScopes.set('settings', settings);
  for (const name of [...Object.keys(node.classes ?? {}), 'settings']) catalog.addClass(name);
}

function runNodeDefinition(evaluator: Evaluator): void {
  const { top, definitions, log, node } = evaluator;
  if (node.ignoreNodeDefinitions) return;
  log.attemptOutermost(undefined, undefined, () => {
    const choice = definitions.nodes.choose();
    if (!choice) return;
    const { definition, captures } = choice;
    const resource = ensureInCatalog(evaluator, top, definition, { form: 'node', span: definition.syntax });
    runResource(evaluator, resource, captures);
    evaluator.nodeScope = evaluator.classScopes.get(definition.name) ?? top;
  });
}

/** Those with parameters come first, so that none of the others can include them too early. */
function declareClassifiedClasses(evaluator: Evaluator): void {
  const { nodeScope: scope, log, definitions } = evaluator;
  const classes = Object.entries(evaluator.node.classes ?? {});
  const request = { form: 'classifier', span: undefined } as const;
  for (const [name, parameters] of classes.filter(([, given]) => Object.keys(given).length > 0)) {
    log.attempt(undefined, scope.resource, () => {
      const source = definitions.findClass(name, scope.source) ?? scope.source;
      const assignments = Object.entries(parameters).map(([parameter, json]) =>
        assignmentOf(parameter, fromJson(json), { cause: 'external', source, span: undefined }),
      );
      const declaration = {
        ...request,
        container: scope.resource,
        source,
        inputs: NO_INPUTS,
        guard: undefined,
      };
      declareClass(evaluator, scope, name, assignments, declaration);
    });
  }
  const plain = classes.filter(([, given]) => Object.keys(given).length === 0).map(([name]) => name);
  log.attempt(undefined, scope.resource, () => declareLazily(evaluator, scope, plain, request));
}

function runCollectorsAndDefines(evaluator: Evaluator): void {
  const { catalog, collectors, log } = evaluator;
  let waiting: MutableResource[] = [];
  let seen = 0;
  for (let round = 0; ; round++) {
    const collected = collectors.collect();
    waiting = [...waiting, ...catalog.resources.slice(seen)].filter(
      ({ definition, evaluated, duplicateOf }) => definition && !evaluated && !duplicateOf,
    );
    seen = catalog.resources.length;
    const ready = waiting.filter(({ virtual }) => !virtual);
    if (!collected && ready.length === 0) return;
    if (round >= LIMITS.rounds) {
      const message = `Defines are nested more than ${LIMITS.rounds} deep. Does this one declare itself for ever?`;
      throw pastPuppetsLimit(ready[0]?.declaration.span, message);
    }
    for (const resource of ready) {
      const { span, container } = resource.declaration;
      log.attemptOutermost(span, container, () => runResource(evaluator, resource));
    }
  }
}

function finishResources(evaluator: Evaluator): void {
  const { catalog, overrides, log, dialect } = evaluator;
  const finishing = (resource: MutableResource, step: () => void): boolean =>
    log.attempt(resource.declaration.span, resource.declaration.container, step);
  for (const resource of catalog.resources) {
    finishing(resource, () => {
      overrides.applyWaiting(resource);
      if (dialect.defaultsApply === 'at-finish' && !resource.evaluated) resource.takeLateDefaults();
      resource.takeScopeTags();
      const neverRan = resource.definition && resource.duplicateOf;
      if (!resource.checked && !neverRan) checkParameters(evaluator, resource);
      checkWritable(evaluator, resource);
    });
  }
  log.attempt(undefined, undefined, () => passMetaparametersDown(catalog));
  for (const resource of catalog.resources.filter(isInCatalog)) catalog.claimLateAliases(resource);
  admitAddressInCatalog(evaluator);
  markBinaryStrings(evaluator);
}

/** After skipped code, a resource may be absent only because its declaration never ran. */
function reportLeftovers({ log, overrides, collectors }: Evaluator): void {
  if (log.skippedCode) return;
  overrides.reportUnapplied();
  collectors.reportUnrealized();
}

/** Where `defined`, `lookup` or `find_file` asked for such a module, no error shows it. */
function reportIgnoredModules({ log, modules }: Evaluator): void {
  for (const [module, message] of modules.ignored) {
    if (log.problems.some((problem) => problem.message.endsWith(message))) continue;
    const place = { file: metadataFileOf(module) };
    log.problems.push({ severity: 'warning', code: 'ignored-module', message, place, related: [] });
  }
}
