/** The Puppet names in ERB templates and module Ruby, found by their fixed idioms. */
import { textOf, type SourceFile, type Span } from '../../../language/span';
import type { Scope } from '../scopes';
import { Mentions, type Mention } from './mention';

const ERB_CODE = /<%(?![%#])[^]*?(?:%>|$)/g;
const INSTANCE_VARIABLE = /(?<![\w@])@([a-z_]\w*)/dg;
const SCOPE_LOOKUP = /\b(?:scope\[|lookupvar[ (])\s*\\?["']((?:::)?\w+(?:::\w+)*)\\?["']/dg;
const FUNCTION_CALL = /\bfunction_(\w+)|\bcall_function[ (]\s*(?::?["']|:)([\w:]+)/dg;
const KEY_LOOKUP =
  /\b(?:function_hiera\w*\(|call_function\(\s*["':](?:lookup|hiera\w*)["']?,)\s*\[?\s*["']([\w:.-]+)["']/dg;
const TEMPLATE_CALL =
  /\b(?:function_template\(|call_function\(\s*["':]template["']?,)\s*\[\s*["']([^"'#]+)["']/dg;
const FUNCTION_DEFINITION = /\b(?:create_function|newfunction)[ (]\s*(?::?["']|:)([\w:]+)/dg;
const TYPE_DEFINITION = /\bnewtype[ (]\s*(?::?["']|:)(\w+)|\bregister_type\(\s*name:\s*["'](\w+)/dg;
const ATTRIBUTE_DEFINITION =
  /\bnew(?:param|property)[ (]\s*(?::?["']|:)(\w+)|^[ \t]*(ensurable)\b|^[ \t]+(\w+):[ \t]*\{\s*(?:type|desc):/dgm;

/** The first group that took part in each match within `within`. */
function* captures(pattern: RegExp, within: Span): Generator<{ text: string; span: Span }> {
  for (const match of textOf(within).matchAll(pattern)) {
    const [start = 0, end = 0] = match.indices?.slice(1).find((group) => group !== undefined) ?? [];
    const span = { source: within.source, start: within.start + start, end: within.start + end };
    yield { text: textOf(span), span };
  }
}

const wholeOf = (source: SourceFile): Span => ({ source, start: 0, end: source.text.length });

function codeIn(template: Span): Span[] {
  const { source, start } = template;
  return [...textOf(template).matchAll(ERB_CODE)].map(({ index, 0: code }) => ({
    source,
    start: start + index,
    end: start + index + code.length,
  }));
}

export function addErbVariables(mentions: Mentions, template: Span, scope: Scope | undefined): void {
  for (const code of codeIn(template)) {
    for (const { text, span } of captures(INSTANCE_VARIABLE, code)) {
      mentions.variable(text, span.start, scope, { ...span, start: span.start - 1 });
    }
    for (const { text, span } of captures(SCOPE_LOOKUP, code))
      mentions.variable(text, span.start, scope, span);
  }
}

function addCalls(mentions: Mentions, code: Span): void {
  for (const { text, span } of captures(FUNCTION_CALL, code)) mentions.name('function', text, span.start);
  for (const { text, span } of captures(KEY_LOOKUP, code)) mentions.key(text, span.start, span);
  for (const { text, span } of captures(TEMPLATE_CALL, code)) {
    mentions.add({ kind: 'file', folder: 'templates', name: text }, span);
  }
}

export function mentionsInErb(source: SourceFile): Mention[] {
  const mentions = new Mentions(source);
  addErbVariables(mentions, wholeOf(source), undefined);
  for (const code of codeIn(wholeOf(source))) addCalls(mentions, code);
  return mentions.found;
}

export function mentionsInRuby(source: SourceFile): Mention[] {
  const mentions = new Mentions(source);
  const whole = wholeOf(source);
  addCalls(mentions, whole);
  for (const { text, span } of captures(FUNCTION_DEFINITION, whole)) {
    mentions.add({ kind: 'function', name: text }, span, { defines: true });
  }
  const [type] = captures(TYPE_DEFINITION, whole);
  if (!type) return mentions.found;
  mentions.add({ kind: 'type', name: type.text }, type.span, { defines: true });
  for (const { text, span } of captures(ATTRIBUTE_DEFINITION, whole)) {
    const name = text === 'ensurable' ? 'ensure' : text;
    mentions.add({ kind: 'attribute', owner: { kind: 'type', name: type.text }, name }, span, {
      defines: true,
    });
  }
  return mentions.found;
}
