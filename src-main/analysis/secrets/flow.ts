/** Follows secrets along the origins of one compile: back to where each was written, and on to all that was made of it. */
import type { Compilation, Operation, Origin } from '../../compiler/model';
import { isRich, type Value } from '../../values';
import { Derivation, plainWordsOf, wordsOf } from './derivation';
import { Finder } from './finder';
import { RubyMemory } from './ruby-memory';
import { distinct, gathered, gatherer, NONE, ownText, sensitiveTextsIn, textsIn, union } from './texts';

/** A condition is not among them: which way it went is not hidden. */
export function sourcesOf(origin: Origin): readonly Origin[] {
  switch (origin.origin) {
    case 'variable':
      return origin.inputs;
    case 'assignment':
      return origin.appends && origin.previous ? [...origin.inputs, origin.previous] : origin.inputs;
    case 'operation':
      return origin.read.length > 0 ? [...origin.given, ...origin.read] : origin.given;
    default:
      return [];
  }
}

export function valueAt(origin: Origin): Value {
  if (origin.origin === 'operation') return origin.result;
  return origin.origin === 'variable' || origin.origin === 'assignment' ? origin.value : null;
}

/** The key that a lookup asked for, and those that its answer interpolates. Without what follows a dot. */
export const keysOf = (origin: Origin): string[] =>
  origin.origin === 'operation' && origin.kind === 'looks-up'
    ? origin.args.map((key) => rootOf(String(key)))
    : [];

export const rootOf = (dotted: string): string => dotted.replace(/\..*/s, '');

const isIterator = (value: Value): boolean => isRich(value) && value.kind === 'iterator';

/** An iterator cannot be looked into, so it may hold any of them. */
function heldBy(value: Value, secrets: readonly string[]): readonly string[] {
  if (secrets.length === 0 || isIterator(value)) return secrets;
  const texts = textsIn(value);
  return secrets.filter((secret) => texts.some((text) => text.includes(secret)));
}

/** About half of all origins are conditions, files, undef or Booleans, in which no secret can be. */
function mayHoldSecret(origin: Origin): boolean {
  const value = valueAt(origin);
  return origin.origin === 'operation' || (value !== null && typeof value !== 'boolean');
}

/** Until an origin is settled it counts as plain, which ends a walk that comes back to it. */
const UNSETTLED: readonly string[] = [];

export class Flow {
  /** Every secret met so far. */
  readonly texts = new Set<string>();
  /** The secrets in each Hiera key's answer. What one lookup's result was made later holds for every lookup. */
  private readonly inKeys = new Map<string, readonly string[]>();
  /** Hiera keys whose answers are secret, or were made so later. */
  readonly keys = new Set<string>();
  /** What the code made secret in the variables that come from the node. */
  readonly fromNode = new Set<string>();
  private readonly seeds = new Map<Origin, string[]>();
  private readonly known = new Map<Origin, readonly string[]>();
  private readonly plainWords = new Map<Origin, ReadonlySet<string>>();
  private readonly ruby: RubyMemory;
  private readonly recognised: (value: Value) => readonly string[];

  /** `unmistakable` are known by sight as well, since Ruby can pass a value on and leave no origin. */
  constructor(
    private readonly compilation: Compilation,
    unmistakable: readonly string[],
    /** The secrets in the variables that come from the node, by name. */
    private readonly ofNode: ReadonlyMap<string, readonly string[]>,
  ) {
    this.ruby = new RubyMemory(compilation);
    const finder = new Finder(unmistakable.map((text) => ({ text })));
    this.recognised = gatherer((value) => {
      const text = ownText(value);
      if (text === undefined) return undefined;
      const found = finder.find(text);
      return found.length > 0 ? found.map(({ start, end }) => text.slice(start, end)) : NONE;
    });
  }

  /** Says that `secret` is one at `start`, and so wherever it came from. All seeds come before any question. */
  seed(start: Origin, secret: string): void {
    this.texts.add(secret);
    const waiting = [start];
    for (let origin = waiting.pop(); origin; origin = waiting.pop()) {
      const seeds = this.seeds.get(origin) ?? [];
      if (seeds.includes(secret) || heldBy(valueAt(origin), [secret]).length === 0) continue;
      this.seeds.set(origin, [...seeds, secret]);
      if (origin.origin === 'variable' && !origin.span) this.fromNode.add(secret);
      const keys = keysOf(origin);
      for (const key of keys) this.inKeys.set(key, distinct([this.inKeys.get(key) ?? NONE, [secret]]));
      if (keys[0] !== undefined) this.keys.add(keys[0]);
      else for (const source of sourcesOf(origin)) waiting.push(source);
    }
  }

  inAnswers(keys: readonly string[]): readonly string[] {
    return gathered(keys, (key) => this.inKeys.get(key) ?? NONE);
  }

  /** The secrets in a value that was computed from `inputs`. */
  inValue(value: Value, inputs: readonly Origin[]): readonly string[] {
    const inherited = heldBy(value, gathered(inputs, this.at));
    if (value === null || typeof value === 'boolean') return inherited;
    const wrapped = typeof value === 'object' ? sensitiveTextsIn(value) : NONE;
    return union(union(inherited, wrapped), this.recognised(value));
  }

  readonly at = (origin: Origin): readonly string[] =>
    mayHoldSecret(origin) ? (this.known.get(origin) ?? this.follow(origin)) : NONE;

  /** Chains of origins can be as long as a loop in the Puppet code, so there is no recursion here. */
  private follow(start: Origin): readonly string[] {
    const { known } = this;
    const stack = [start];
    let secrets = NONE;
    for (let origin = stack.at(-1); origin; origin = stack.at(-1)) {
      const [state, sources, height] = [known.get(origin), sourcesOf(origin), stack.length];
      if (!state)
        for (const source of sources) if (mayHoldSecret(source) && !known.has(source)) stack.push(source);
      if (stack.length > height) {
        known.set(origin, UNSETTLED);
        continue;
      }
      stack.pop();
      if (state && state !== UNSETTLED) continue;
      known.set(origin, (secrets = this.settle(origin, sources)));
      for (const secret of secrets) this.texts.add(secret);
    }
    return secrets;
  }

  private settle(origin: Origin, sources: readonly Origin[]): readonly string[] {
    const given = origin.origin === 'variable' && !origin.span ? this.ofNode.get(origin.name) : undefined;
    const own = origin.origin === 'operation' ? this.madeBy(origin) : (given ?? NONE);
    const secrets = union(own, this.seeds.get(origin) ?? NONE);
    const [value, first] = [valueAt(origin), sources[0]];
    // Most values are only handed on, and have been looked through already.
    const isPlainCopy = first && sources.length === 1 && valueAt(first) === value && this.at(first) === NONE;
    return isPlainCopy ? secrets : union(secrets, this.inValue(value, sources));
  }

  private madeBy(operation: Operation): readonly string[] {
    const { kind, args, result, failure } = operation;
    if (kind !== 'computes')
      return heldBy(result, distinct([operation.secrets ?? NONE, this.inAnswers(keysOf(operation))]));
    const received = this.receivedBy(operation);
    const kept = union(this.ruby.keptFor(operation), this.returnedAgainBy(operation));
    this.ruby.noteCall(operation, received);
    const secrets = union(received, kept);
    if (secrets.length === 0) return NONE;
    if (isIterator(result)) return secrets;
    const derivation = new Derivation(secrets, this.plainWordsFor(operation));
    if (failure !== undefined) return derivation.inMessage(failure);
    const passedOn = new Set(textsIn(args));
    const made = textsIn(result).filter((text) => !passedOn.has(text));
    return distinct([heldBy(made, kept), ...made.map((text) => derivation.inResult(text))]);
  }

  /** The parts of the exception that ended an operation which may be made of a secret. */
  inException(operation: Operation): readonly string[] {
    const secrets = distinct([this.receivedBy(operation), this.ruby.keptFor(operation)]);
    if (secrets.length === 0) return NONE;
    const derivation = new Derivation(secrets, this.plainWordsFor(operation));
    return [...secrets, ...derivation.inException(operation.failure ?? '')];
  }

  /** Secrets that Ruby was given earlier, and that come out of this call though they did not go in. */
  private returnedAgainBy(operation: Operation): readonly string[] {
    const found = this.ruby.seenInResultOf(operation);
    if (found.length === 0) return NONE;
    const plain = this.plainWordsFor(operation);
    return found.filter((secret) => !wordsOf(secret).every((word) => plain.some((words) => words.has(word))));
  }

  private inArguments({ args, given }: Operation): readonly string[] {
    return gathered(args, (each) => this.inValue(each, given));
  }

  private receivedBy(operation: Operation): readonly string[] {
    return union(this.inArguments(operation), gathered(operation.read, this.at));
  }

  private plainWordsFor(operation: Operation): ReadonlySet<string>[] {
    return [
      plainWordsOf(textsIn(operation.args), this.inArguments(operation)),
      ...[...new Set(operation.read)].map((each) => this.plainWordsAt(each)),
    ];
  }

  private plainWordsAt(origin: Origin): ReadonlySet<string> {
    let words = this.plainWords.get(origin);
    if (words) return words;
    const texts =
      origin.origin === 'file'
        ? [this.compilation.tree.readText(origin.file) ?? '']
        : textsIn(valueAt(origin));
    this.plainWords.set(origin, (words = plainWordsOf(texts, this.at(origin))));
    return words;
  }
}
