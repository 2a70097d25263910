/** Questions about the running Puppet code: variables, functions and lambdas. */
import { didYouMean, isSlipFor } from '../../../../src-shared/closest-name';
import { placeOf } from '../../../language';
import { malformed, type Fields } from '../../../ruby/sandbox';
import { PuppetError, PuppetHash, serialOf, type Value } from '../../../values';
import type { Block } from '../../context';
import type { Unknown } from '../../model';
import type { Answers, Bridge } from '../bridge';
import { admitChange, followString } from '../changes';

const UNKNOWABLE: readonly Unknown['kind'][] = ['command', 'dns', 'network', 'environment'];

/** Reads what `Catwalk::Server.offer` gives. */
export function rubyBlock(fields: Fields, bridge: Bridge): Block | undefined {
  const offer = fields.optional('record');
  if (!offer) return undefined;
  const { context } = bridge;
  const number = offer.integer();
  return {
    minArguments: Number(offer.integer()),
    maxArguments: Number(offer.optional('integer') ?? Infinity),
    parameterCount: Number(offer.integer()),
    call: (args) => bridge.request({ context }, ['call-block', number, args], (result) => result),
  };
}

/** What is wrong with a template reading a variable by its bare name, or null if nothing is. */
function bareName(fields: Fields, { context, files }: Bridge): string | null {
  const [name, path, line] = [fields.string(), fields.optional('string'), Number(fields.integer())];
  const isSet = context.variables.get(name) !== undefined;
  if (!context.dialect.bareNamesInTemplates) {
    const advice = ` Write @${name}: only Puppet 3 and older let a template read a variable by its bare name.`;
    return `The template uses '${name}', which is neither a local variable nor a method.${isSet ? advice : ''}`;
  }
  if (!isSet) {
    const meant = context.variables.visible().find((each) => each.span && isSlipFor(name, each.name));
    return `Could not find value for '${name}'.${didYouMean(meant?.name)}`;
  }
  const place = path === undefined ? undefined : files.placeOf({ path, line });
  if (context.settings.notesBareNames) context.warn({ code: 'bare-name-in-template', name }, place);
  return null;
}

export const SCOPE_ANSWERS: Answers = {
  variable(fields, bridge) {
    const [scope, name] = [bridge.scope(fields), fields.string()];
    const binding = scope.variables.find(name);
    if (binding && bridge.traces.lostObjects.has(bridge.loans.firstOf(binding)))
      bridge.traces.isSpoiled = true;
    if (binding) return bridge.loans.lendWithUndef(bridge.context, binding.value, binding);
    scope.variables.skipIfLost(name);
    // Without strict mode, asking and testing the answer for nil is the usual idiom.
    return bridge.loans.lend(scope.dialect.strictVariables ? scope.variables.require(name) : null);
  },
  changed(fields, { state: { context, mark }, loans, kept, traces }) {
    const read = mark === undefined ? [] : context.origins.since(mark);
    const replacements = loans.keep(fields.records(), fields.records(), context.variables, [
      ...context.argumentInputs,
      ...read,
    ]);
    const texts = fields.strings();
    traces.noteChange(texts);
    for (const text of texts) followString(context, text, kept.hasReturned(text));
    return kept.follow(replacements);
  },
  'changed-frozen'(fields, { kept }) {
    kept.admitFrozen(fields.integer());
    return null;
  },
  peek(fields, bridge) {
    const value = bridge.scope(fields).variables.get(fields.string());
    return value === undefined ? [] : [value];
  },
  variables(fields, bridge) {
    const { variables } = bridge.scope(fields);
    const set = variables.visible().filter(({ value }) => value !== null);
    return new PuppetHash(set.map(({ name }) => [name, variables.get(name) ?? null]));
  },
  assign(fields, bridge) {
    const [scope, name] = [bridge.scope(fields), fields.string()];
    bridge.traces.assigned.add(name);
    scope.variables.set(name, fields.value());
    return null;
  },
  'bare-name': bareName,
  container(fields, bridge) {
    const { containerName, source } = bridge.scope(fields);
    return [...containerName, source.kind, source.name, source.moduleName ?? null];
  },
  place(_fields, bridge) {
    const { file, line } = placeOf(bridge.context.span);
    return [bridge.files.serverPath(file), BigInt(line)];
  },

  call(fields, bridge) {
    const [scope, name, args] = [bridge.scope(fields), fields.string(), fields.array()];
    const { changed } = bridge.kept;
    const mark = changed.length;
    const result = scope.call(name, args, rubyBlock(fields, bridge));
    if (args.some((each) => changed.includes(each, mark)))
      admitChange(scope, `passes a value to '${name}', which changes it in place`);
    return result;
  },
  'choose-dispatch'(fields, { state }) {
    if (!state.choose) throw malformed('a question out of turn');
    return state.choose(fields.array());
  },
  'call-lambda'(fields, bridge) {
    const lambda = bridge.lambda(fields.integer());
    if (!lambda) throw new PuppetError('unsupported', 'A lambda was called after its function had returned.');
    return lambda.call(fields.array());
  },
  'function?': (fields, { context }) => context.code.findFunction(fields.string()) !== undefined,
  class(fields, bridge) {
    const [scope, name] = [bridge.scope(fields), fields.string()];
    const found = scope.code.findClass(name);
    const [moduleName = ''] = name.replace(/^::/, '').split('::');
    if (!found && scope.settings.missingModules.includes(moduleName)) scope.code.skipIfModuleIsMissing(name);
    return found ? [found.name, found.moduleName ?? null] : null;
  },
  'add-class'(fields, { context }) {
    context.code.addEmptyClass(fields.string());
    return null;
  },
  'class-scope?': (fields, { context }) => context.inClass(fields.string()) !== undefined,

  warn(fields, { state: { context, doubts } }) {
    const message = fields.string();
    if (!doubts) context.call('warning', [message]);
    return null;
  },
  unknown(fields, { machine }): Value {
    const given = fields.string();
    const kind = UNKNOWABLE.find((each) => each === given);
    if (!kind) throw malformed('an unknown kind of question');
    return machine.ask({ kind, key: fields.string(), message: fields.string() }, fields.value());
  },
  'variable-id'(fields, bridge) {
    const binding = bridge.scope(fields).variables.find(fields.string());
    return binding ? serialOf(bridge.loans.firstOf(binding)) : null;
  },
};
