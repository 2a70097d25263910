/** A variable's value on the chosen node, and where that came from. */
import { groupBy, uniqueBy } from '../../../../src-shared/collections';
import type { HoverPart } from '../../../../src-shared/editor';
import { shorten } from '../../../../src-shared/wording';
import type { AssignmentCause, Binding, Compilation, Origin, Resource } from '../../../compiler/model';
import { placeOf, textOf, type Span } from '../../../language';
import { isArray, isHash, puppetLiteral, type Value } from '../../../values';
import { keysOf, valueAt } from '../../secrets/flow';
import { maskOf } from '../../secrets/mask';
import { secretsOf } from '../../secrets/secrets';
import { secretTextsIn, spellingsOf } from '../../secrets/texts';
import type { Mention } from '../mentions/mention';
import { plainText } from '../mentions/plain-text';
import { definitionsOf } from '../navigation';
import { ownerOf, type CodeSymbol } from '../symbols';
import { pathAt } from '../syntax-path';
import type { Workspace } from '../workspace';

const MOST_VALUES = 3;
const MOST_SOURCES = 4;
const MOST_LINES = 16;
const LINE_WIDTH = 64;

/** One value that was seen. */
export interface Sighting {
  readonly value: Value;
  readonly origin: Origin;
  readonly container?: Resource;
  /** Where the origin does not lead to them itself. */
  readonly sources?: readonly Origin[];
}

const holds = (outer: Span | undefined, inner: Span): boolean =>
  outer?.source.path === inner.source.path && outer.start <= inner.start && inner.end <= outer.end;

export function readsOf(span: Span, { history }: Compilation): { binding: Binding; container: Resource }[] {
  for (const [variable, reads] of history.reads.byVariable) if (holds(variable, span)) return reads;
  return [];
}

/** The code that would make a value secret may be in the part that does not parse, as it is while one types. */
export const hasUnparsedCode = ({ problems }: Compilation): boolean =>
  problems.some(({ code }) => code === 'syntax');

export function valuesOnNode(
  workspace: Workspace,
  mention: Mention,
  symbol: CodeSymbol,
  compilation: Compilation,
): HoverPart[] {
  const { name: node } = compilation.node;
  if (hasUnparsedCode(compilation))
    return [{ kind: 'text', text: `Values are shown once ${node} has no syntax error.` }];
  const sightings = sightingsOf(workspace, mention, symbol, compilation);
  if (sightings.length === 0) {
    const isRead = mention.target.kind === 'variable' && !mention.defines;
    return isRead
      ? [{ kind: 'text', text: `No value on ${node}: the variable is unset, or this code did not run.` }]
      : [];
  }
  const { label, dig } = diggingAt(workspace, mention);
  const groups = [
    ...groupBy(sightings, ({ value, origin }) => layOut(dig(value), speller(origin, compilation))),
  ];
  const parts: HoverPart[] = [{ kind: 'heading', text: `${label} on ${node}` }];
  for (const [text, [first, ...rest]] of groups.slice(0, MOST_VALUES)) {
    parts.push({ kind: 'code', text });
    if (groups.length > 1 && first?.container) {
      parts.push({
        kind: 'text',
        text: `In ${first.container.ref}${rest.length > 0 ? ` and ${rest.length} more` : ''}`,
      });
    }
    if (first)
      parts.push(
        ...describeOrigin(
          first.sources ?? [first.origin],
          groups.length > 1 ? MOST_SOURCES - 1 : MOST_SOURCES,
        ),
      );
  }
  const others = groups.length - MOST_VALUES;
  return others > 0 ? [...parts, { kind: 'text', text: `Other values: ${others}.` }] : parts;
}

/** `bindings` has at least all those of the symbol's name. */
export function sightingsOf(
  workspace: Workspace,
  mention: Mention,
  symbol: CodeSymbol,
  compilation: Compilation,
  bindings = (): readonly Binding[] => allBindings(compilation),
): Sighting[] {
  const { target, span, defines } = mention;
  if (target.kind === 'variable' && !defines && workspace.parse(span.source.path)) {
    return readsOf(span, compilation).map(({ binding, container }) => ({
      value: binding.value,
      origin: binding,
      container,
    }));
  }
  if (symbol.kind === 'key') return answersFor(symbol.name, compilation);
  const owner = ownerOf(symbol);
  const given = compilation.resources.flatMap((container) => {
    const origin = container.parameters.get(symbol.name);
    const isOwn =
      target.kind === 'attribute' && !defines
        ? isSetBy(origin, span)
        : container.definition?.name === owner?.name && owner !== undefined;
    return origin && isOwn ? [{ value: origin.value, origin, container }] : [];
  });
  if (given.length > 0 || target.kind === 'attribute') return given;

  const places = defines ? [span] : definitionsOf(workspace, symbol, span.source.path);
  const isWanted = (binding: Binding): boolean =>
    binding.name === symbol.name &&
    (places.length > 0 ? places.some((place) => holds(binding.span, place)) : !binding.span);
  return bindings()
    .filter(isWanted)
    .map((origin) => ({ value: origin.value, origin }));
}

function answersFor(key: string, { history, hiera }: Compilation): Sighting[] {
  const sources = hiera.contributions.flatMap(({ span, ...names }): Origin[] =>
    names.key === key ? [{ origin: 'data', ...names, ...(span && placeOf(span)) }] : [],
  );
  return history.operations
    .filter(({ kind, args }) => kind === 'looks-up' && args[0] === key)
    .map((origin) => ({ value: origin.result, origin, sources }));
}

/** Whether that code set the parameter, even if something overrode it afterwards. */
function isSetBy(latest: (Origin & { origin: 'assignment' }) | undefined, span: Span): boolean {
  for (let assignment = latest; assignment; assignment = assignment.previous) {
    if (holds(assignment.syntax, span)) return true;
  }
  return false;
}

/** A parameter's lookup also reads the variables in the hierarchy, which say nothing about its value. */
function inputsOf(origin: Origin): readonly Origin[] {
  if (!('inputs' in origin)) return [];
  const isLookedUp = origin.origin === 'assignment' && origin.cause === 'data';
  return origin.inputs.filter(
    ({ origin }) => origin !== 'operation' && !(isLookedUp && origin === 'variable'),
  );
}

/** Breadth first, so that the nearest causes come first. */
function behind(origins: Iterable<Origin>): Set<Origin> {
  const found = new Set(origins);
  for (const origin of found) {
    for (const input of inputsOf(origin)) found.add(input);
  }
  return found;
}

/** Those that Puppet code read, and those that reached the catalog through a template. */
export function allBindings({ history, resources }: Compilation): Binding[] {
  const read = [...history.reads.byVariable.values()].flat().map(({ binding }) => binding);
  const assignments = resources.flatMap(({ parameters }) => [...parameters.values()]);
  return [...behind([...read, ...assignments])].filter((origin) => origin.origin === 'variable');
}

/** On `$facts['os']['family']` it is the element that matters, not all the facts. */
export function diggingAt(
  workspace: Workspace,
  { target, span, extent = span }: Mention,
): { label: string; dig: (value: Value) => Value } {
  const program = target.kind === 'variable' ? workspace.parse(span.source.path)?.program : undefined;
  const keys: string[] = [];
  let shown = extent;
  for (const node of program ? pathAt(program, span.end).nodes.slice(1) : []) {
    const key = node.kind === 'access' && node.start === extent.start && plainText(node.keys[0]);
    if (!key) break;
    keys.push(key.value);
    shown = node;
  }
  const step = (value: Value, key: string): Value => (isHash(value) ? (value.get(key) ?? null) : null);
  return { label: textOf(shown), dig: (value) => keys.reduce(step, value) };
}

/** Writes the value of `origin`, or a part of it. Secrets go now: one that was cut short could not be found later. */
export function speller(origin: Origin, compilation: Compilation): (value: Value) => string {
  const origins = origin.origin === 'variable' && isParameter(origin) ? [origin, ...origin.inputs] : [origin];
  const known = secretsOf(compilation);
  const isSecretAnswer = keysOf(origin).some((key) => known.isSecretKey(key));
  const texts =
    isSecretAnswer || known.isMadeOfIngredient(origin)
      ? secretTextsIn(valueAt(origin))
      : origins.flatMap((each) => known.at(each));
  const secrets = texts.flatMap(spellingsOf);
  const mask = maskOf(compilation);
  return (value) => mask.text(mask.hide(puppetLiteral(value), secrets));
}

function layOut(value: Value, spell: (value: Value) => string): string {
  const text = spell(value);
  const entries = isHash(value) && [...value].map(([key, each]) => `${spell(key)} => ${spell(each)}`);
  const items = entries || (isArray(value) && value.map((each) => spell(each)));
  if (!items || text.length <= LINE_WIDTH) return shorten(text, MOST_LINES * LINE_WIDTH);
  const lines = items.slice(0, MOST_LINES).map((item) => `  ${shorten(item, 2 * LINE_WIDTH)},`);
  if (items.length > MOST_LINES) lines.push(`  # and ${items.length - MOST_LINES} more`);
  return [text[0], ...lines, text.at(-1)].join('\n');
}

const CAUSES: Record<AssignmentCause, string | undefined> = {
  declaration: 'Given at',
  default: 'From the resource default at',
  'parameter-default': "The parameter's default, at",
  override: 'Overridden at',
  collector: 'Set by the collector at',
  arrow: 'Added by the arrow at',
  'require-function': 'Added by require at',
  inherited: 'Passed down from',
  external: 'From the node classifier or another node',
  // The data itself is among the inputs.
  data: undefined,
};

function sentenceFor(origin: Origin): HoverPart | undefined {
  const at = (text: string, span: Span | undefined): HoverPart => ({
    kind: 'text',
    text,
    place: span && placeOf(span),
  });
  switch (origin.origin) {
    case 'data': {
      const { key, level, file, line, column } = origin;
      return {
        kind: 'text',
        text: `From Hiera: ${key}${level ? ` (${level})` : ''}`,
        place: file ? { file, line, column } : undefined,
      };
    }
    case 'assignment': {
      const text = CAUSES[origin.cause];
      return text === undefined ? undefined : at(text, origin.span);
    }
    case 'variable':
      if (!origin.span)
        return at(`$${origin.name} comes from the node's facts or from Puppet itself`, undefined);
      return isParameter(origin) ? undefined : at(`$${origin.name} is set at`, origin.span);
    case 'unknown':
      return at(`A placeholder for ${origin.key}, which cannot be known offline`, undefined);
    default:
      return undefined;
  }
}

const isParameter = ({ name, inputs: [first] }: Binding): boolean =>
  first?.origin === 'assignment' && first.name === name;

/** The nearest steps back, and any placeholder however far back it lies. */
function describeOrigin(starts: readonly Origin[], most: number): HoverPart[] {
  const all = [...behind(starts)];
  // A call of `lookup` reads the facts in the hierarchy too.
  const isFact = (each: Origin): boolean => each.origin === 'variable' && !each.span;
  const origins = all.some(({ origin }) => origin === 'data') ? all.filter((each) => !isFact(each)) : all;
  const told = (some: readonly Origin[]): HoverPart[] =>
    uniqueBy(
      some.flatMap((each) => sentenceFor(each) ?? []),
      (part) => JSON.stringify(part),
    );
  const placeholders = origins.filter(({ origin }) => origin === 'unknown');
  return [
    ...told(origins.filter(({ origin }) => origin !== 'unknown').slice(0, 40)).slice(0, most),
    ...told(placeholders).slice(0, 1),
  ];
}
