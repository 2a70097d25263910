import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { type Template, translateErb } from '../../ruby/erb';
import { type DirectTemplate, readTemplate } from '../../ruby/direct';
import { parseRuby, reachIn, type Reach } from '../../ruby/parse';
import type { Caches } from '../../source';
import { PuppetError } from '../../values';
import type { CallContext } from '../context';
import type { Bridge } from './bridge';
import type { DirectTier } from './direct-tier';
import { lendVariables, valuesOfVariables, variablesNamed } from './template-variables';

const INLINE_PATH = '(erb)';

interface KnownTemplate extends Template {
  readonly digest: string;
  readonly reach: Reach;
  readonly direct: DirectTemplate | undefined;
}

const translatedTemplates = (): LRUCache<string, KnownTemplate> =>
  new LRUCache({
    maxSize: 4_000_000,
    sizeCalculation: ({ ruby }) => ruby.length,
  });

function translated(text: string, caches: Caches): KnownTemplate {
  const translations = caches.of(translatedTemplates);
  const known = translations.get(text);
  if (known) return known;
  const translation = translateErb(text);
  const parsed = parseRuby(translation.ruby, 'as-the-sandbox');
  const reach = reachIn(parsed);
  const direct = readTemplate(translation.ruby, parsed, reach);
  const template = { ...translation, digest: hash('sha1', text, 'base64'), reach, direct };
  translations.set(text, template);
  return template;
}

/** Sends the variables that the template names. Ruby asks for the rest, unless it can tell that none is in reach. */
export function renderTemplate(
  bridge: Bridge,
  tier: DirectTier,
  context: CallContext,
  text: string,
  file: string | undefined,
): string {
  const { constant, digest, direct, reach, ruby } = translated(text, context.tree.caches);
  if (constant !== undefined) return constant;
  for (const name of reach.variables) context.variables.skipIfLost(name);
  const { origins } = context;
  const mark = origins.mark();
  const variables = variablesNamed(context.variables, reach.variables);
  for (const variable of variables) origins.add(variable);
  const state = { context, blame: 'ruby', source: ruby, mark } as const;
  const isPlain = !variables.some(
    ({ value }) => context.dialect.rubyApi === 3 || context.undefSymbols.areIn(value),
  );
  const output =
    isPlain && direct && tier.attemptTemplate(state, (run) => direct(run, valuesOfVariables(variables)));
  if (typeof output === 'string') return output;
  bridge.traces.beforeEffect();
  const path = file === undefined ? INLINE_PATH : bridge.files.serverPath(file);
  return bridge.request(
    state,
    [
      'render',
      [digest, path],
      file === undefined ? null : path,
      lendVariables(bridge.loans, context, variables),
      reach.escapes ? null : reach.calls,
    ],
    (rendered) => {
      if (typeof rendered === 'string') return rendered;
      throw new PuppetError('unsupported', 'The template gives text that is not UTF-8.');
    },
  );
}
