import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { type Template, translateErb } from '../../ruby/erb';
import { reachOf, type Reach } from '../../ruby/parse';
import type { Caches } from '../../source';
import { PuppetError } from '../../values';
import type { CallContext } from '../context';
import type { Bridge } from './bridge';
import { lendVariables, variablesNamed } from './template-variables';

const INLINE_PATH = '(erb)';

interface KnownTemplate extends Template {
  readonly digest: string;
  readonly reach: Reach;
}

const translatedTemplates = (): LRUCache<string, KnownTemplate> =>
  new LRUCache({
    maxSize: 16_000_000,
    sizeCalculation: ({ ruby }) => ruby.length,
  });

function translated(text: string, caches: Caches): KnownTemplate {
  const translations = caches.of(translatedTemplates);
  const known = translations.get(text);
  if (known) return known;
  const translation = translateErb(text);
  const template = { ...translation, digest: hash('sha1', text, 'base64'), reach: reachOf(translation.ruby) };
  translations.set(text, template);
  return template;
}

/** Sends the variables that the template names. Ruby asks for the rest, unless it can tell that none is in reach. */
export function renderTemplate(
  bridge: Bridge,
  context: CallContext,
  text: string,
  file: string | undefined,
): string {
  const { constant, digest, reach, ruby } = translated(text, context.tree.caches);
  if (constant !== undefined) return constant;
  bridge.loans.freezeFacts(context);
  const { origins } = context;
  const mark = origins.mark();
  const variables = variablesNamed(context.variables, reach.variables);
  for (const variable of variables) origins.add(variable);
  const path = file === undefined ? INLINE_PATH : bridge.files.serverPath(file);
  return bridge.request(
    { context, blame: 'ruby', source: ruby, mark },
    [
      'render',
      [digest, path],
      file === undefined ? null : path,
      lendVariables(bridge.loans, variables),
      reach.escapes ? null : reach.calls,
    ],
    (output) => {
      if (typeof output === 'string') return output;
      throw new PuppetError('unsupported', 'The template gives text that is not UTF-8.');
    },
  );
}
