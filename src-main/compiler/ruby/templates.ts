import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { type Template, translateErb } from '../../ruby/erb';
import { Fields } from '../../ruby/wire/fields';
import { PuppetError } from '../../values/error';
import { identityOf } from '../../values/hash';
import { remembering } from '../../values/remembering';
import { isArray, isHash, type Value } from '../../values/value';
import type { CallContext } from '../context';
import { findVariable, visibleBindings } from '../evaluation/variables';
import type { Binding } from '../model';
import type { Bridge } from './bridge';
import { FROZEN_VARIABLES } from './host';
import { mentionsYaml } from '../../values/sharing';

const INLINE_PATH = '(erb)';

interface KnownTemplate extends Template {
  readonly digest: string;
  readonly writesYaml: boolean;
}

const translations = new LRUCache<string, KnownTemplate>({
  maxSize: 16_000_000,
  sizeCalculation: ({ ruby }) => ruby.length,
});

function translated(text: string): KnownTemplate {
  const known = translations.get(text);
  if (known) return known;
  const translation = translateErb(text);
  const template = {
    ...translation,
    digest: hash('sha1', text, 'base64'),
    writesYaml: mentionsYaml(translation.code),
  };
  translations.set(text, template);
  return template;
}

export function renderTemplate(
  bridge: Bridge,
  context: CallContext,
  text: string,
  file: string | undefined,
): string {
  const template = translated(text);
  if (template.constant !== undefined) return template.constant;
  const variables = variablesFor(context, template.reflects ? context.variableNames() : template.variables);
  const watched = template.mutates ? variables.filter(isChangeable) : [];
  const path = file === undefined ? INLINE_PATH : bridge.files.serverPath(file);
  return bridge.request(
    { context, blame: 'ruby', source: template.ruby, writesYaml: template.writesYaml },
    [
      'render',
      [template.digest, path],
      file === undefined ? null : path,
      variables.map(({ name }) => instanceVariableFor(name)),
      variables.map(({ value }) => value),
      watched.map((binding) => BigInt(variables.indexOf(binding))),
    ],
    (result) => {
      const fields = Fields.of(result);
      const output = fields.value();
      if (typeof output !== 'string')
        throw new PuppetError('unsupported', 'The template gives text that is not UTF-8.');
      const after = fields.record();
      for (const binding of watched) keepChange(context, binding, after.value());
      return output;
    },
  );
}

const instanceVariableFor = remembering((name) => `@${name.replace(/\W/g, '_')}`);

const isChangeable = ({ name, value }: Binding): boolean =>
  (isArray(value) || isHash(value)) && !FROZEN_VARIABLES.includes(name);

/** An undef variable is left unset, as Puppet leaves it. */
function variablesFor({ evaluator, scope, span, dialect }: CallContext, names: readonly string[]): Binding[] {
  const throughIncludes = dialect.bareNamesInTemplates ? visibleBindings(scope, true) : undefined;
  const find = (name: string): Binding | undefined => {
    if (!throughIncludes) return findVariable(evaluator, scope, name, span);
    const binding = throughIncludes.get(name);
    if (binding) evaluator.inputs.push(binding);
    return binding;
  };
  return names
    .map(find)
    .filter((each): each is Binding => !!each && each.value !== null && !/^\d/.test(each.name));
}

/**
 * In Puppet a template holds the variable's own array or hash, so what it does to that lasts. A resource
 * that was given the value earlier has a copy; a class or define shares its parameters with its variables.
 */
function keepChange({ scope }: CallContext, binding: Binding, value: Value): void {
  if (identityOf(binding.value) === identityOf(value)) return;
  const parameter = scope.resource.parameters.get(binding.name);
  if (
    parameter &&
    scope.variables.get(binding.name) === binding &&
    identityOf(parameter.value) === identityOf(binding.value)
  )
    scope.resource.parameters.set(binding.name, { ...parameter, value });
  Object.assign(binding, { value });
}
