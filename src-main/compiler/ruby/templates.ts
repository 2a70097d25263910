import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { type Template, translateErb } from '../../ruby/erb';
import { Fields } from '../../ruby/wire/fields';
import { PuppetError } from '../../values/error';
import { identityOf } from '../../values/hash';
import { isArray, isHash, type Value } from '../../values/value';
import type { CallContext } from '../context';
import { visibleBindings } from '../evaluation/variables';
import type { Bridge } from './bridge';

const INLINE_PATH = '(erb)';

const translations = new LRUCache<string, Template & { readonly digest: string }>({
  maxSize: 16_000_000,
  sizeCalculation: ({ ruby }) => ruby.length,
});

function translated(text: string): Template & { readonly digest: string } {
  const known = translations.get(text);
  if (known) return known;
  const template = { ...translateErb(text), digest: createHash('sha1').update(text).digest('base64') };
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
  const values = [...variables.values()];
  const isChangeable = (value: Value): boolean =>
    isArray(value) || (isHash(value) && !bridge.isFrozen(value));
  const path = file === undefined ? INLINE_PATH : bridge.files.serverPath(file);
  const unit = { key: `${path} ${template.digest}`, path, source: template.ruby };
  let watched: Value[] = [];
  return bridge.request(
    { context, blame: 'ruby' },
    () => {
      watched = template.mutates ? values.filter(isChangeable) : [];
      const names = [...variables.keys()].map((name) => `@${name.replace(/\W/g, '_')}`);
      const positions = watched.map((value) => BigInt(values.indexOf(value)));
      const source = bridge.sourceToSend(unit);
      return [
        'render',
        bridge.numberOf(context),
        unit.key,
        path,
        source,
        file !== undefined,
        names,
        values,
        positions,
      ];
    },
    (result) => {
      const fields = Fields.of(result);
      const output = fields.value();
      if (typeof output !== 'string')
        throw new PuppetError('unsupported', 'The template gives text that is not UTF-8.');
      fields.array().forEach((after, index) => takeChanges(watched[index] ?? null, after));
      return output;
    },
  );
}

/** An undef variable is left unset, as Puppet leaves it. */
function variablesFor(context: CallContext, names: readonly string[]): Map<string, Value> {
  const throughIncludes = context.dialect.bareNamesInTemplates
    ? visibleBindings(context.scope, true)
    : undefined;
  const variables = new Map<string, Value>();
  for (const name of names) {
    if (/^\d/.test(name)) continue;
    const binding = throughIncludes?.get(name);
    if (binding) context.evaluator.inputs.push(binding);
    const value = (throughIncludes ? binding?.value : context.variable(name)) ?? null;
    if (value !== null) variables.set(name, value);
  }
  return variables;
}

/** In Puppet a template holds the manifest's own arrays and hashes, so what it does to them lasts. */
function takeChanges(before: Value, after: Value): void {
  if (identityOf(before) === identityOf(after)) return;
  if (isArray(before) && isArray(after)) {
    const items = before as Value[];
    items.length = 0;
    for (const item of after) items.push(item);
  } else if (isHash(before) && isHash(after)) {
    for (const key of before.keys()) before.delete(key);
    for (const [key, value] of after) before.set(key, value);
  }
}
