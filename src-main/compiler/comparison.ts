/** Holds compiles that took shortcuts against one that evaluated everything, and left all Ruby to CRuby. */
import { placeOf, type Span } from '../language';
import { isArray, isHash, puppetLiteral, Sensitive, type Value } from '../values';
import type { Compilation, Origin, Problem, Resource } from './model';

function written(value: Value): string {
  if (isArray(value)) return `[${value.map(written).join()}]`;
  if (isHash(value)) return `{${value.entries().map(written).join()}}`;
  return value instanceof Sensitive ? `Sensitive(${written(value.value)})` : puppetLiteral(value);
}

const where = (span: Span | undefined): string =>
  span ? `${span.source.path}:${span.start}-${span.end}` : '';

/** CRuby reports a template's changes to a variable as they come, and the direct tier all at once. */
function beforeChange(origin: Origin): Origin | undefined {
  if (origin.origin !== 'variable') return undefined;
  const [first] = origin.inputs;
  return first?.origin === 'variable' && first.name === origin.name && first.span === origin.span
    ? first
    : undefined;
}

/** Gives origins the same number if they are alike, and so is all that they are made from. */
class Shapes {
  private readonly byText = new Map<string, number>();
  private readonly byOrigin = new Map<Origin, number>();

  /** To read a variable twice is to read it once. */
  ofAll(origins: readonly Origin[]): string {
    return [...new Set(origins.map((origin) => this.of(origin)))].join();
  }

  of(origin: Origin | undefined): number | undefined {
    if (!origin) return undefined;
    const earlier = beforeChange(origin);
    if (earlier) return this.of(earlier);
    if (!this.byOrigin.has(origin)) {
      // In Puppet 3, a hash can be given an element that is made from itself.
      this.byOrigin.set(origin, -1);
      const text = JSON.stringify(this.partsOf(origin));
      if (!this.byText.has(text)) this.byText.set(text, this.byText.size);
      this.byOrigin.set(origin, this.byText.get(text) ?? -1);
    }
    return this.byOrigin.get(origin);
  }

  private partsOf(origin: Origin): unknown[] {
    if (origin.origin === 'operation') {
      const { kind, args, result, failure, secrets, given, read } = origin;
      return [kind, written(args), written(result), failure, secrets, this.ofAll(given), this.ofAll(read)];
    }
    if (!('inputs' in origin)) return [origin];
    const common = [origin.origin, written(origin.value), this.ofAll(origin.inputs), this.of(origin.guard)];
    if (origin.origin === 'branch')
      return [...common, where(origin.node), where(origin.taken), origin.container.ref];
    if (origin.origin === 'variable') return [...common, origin.name, where(origin.span)];
    const { name, span, cause, own, previous, source } = origin;
    return [...common, name, where(span), cause, written(own), this.of(previous), source.name];
  }
}

interface Fact {
  readonly parts: readonly unknown[];
  readonly file?: string | undefined;
}

function ofResource(
  { ref, tags, virtual, exported, parameters, declaration, binaryStrings = new Set() }: Resource,
  shapes: Shapes,
): Fact {
  const { form, span, container, source, inputs, guard } = declaration;
  const declared = [form, where(span), container?.ref, source.name, shapes.ofAll(inputs), shapes.of(guard)];
  const given = [...parameters.values()].map((each) => shapes.of(each));
  return {
    parts: [ref, [...tags], virtual, exported, declared, given, [...binaryStrings]],
    file: span?.source.path,
  };
}

const ASPECTS: Readonly<Record<string, (compilation: Compilation, shapes: Shapes) => Fact[]>> = {
  'a call, its result or its origins': ({ history }, shapes) =>
    history.operations.map((operation) => ({
      parts: [shapes.of(operation)],
      file: operation.read.find((origin) => origin.origin === 'file')?.file,
    })),
  'a condition': ({ history }, shapes) => [
    ...history.branches.map((branch) => ({ parts: [shapes.of(branch)], file: branch.node.source.path })),
    ...history.failedGuards.map(({ ref, span, container }) => ({ parts: [ref, where(span), container.ref] })),
  ],
  'a variable': ({ history }, shapes) =>
    [...history.reads.byVariable].map(([variable, reads]) => ({
      parts: [where(variable), ...reads.map(({ binding, container }) => [shapes.of(binding), container.ref])],
      file: variable.source.path,
    })),
  'a problem': ({ problems }) =>
    problems.map(({ code, message, place, container }) => ({
      parts: [code, message, place, container?.ref],
      file: place.file,
    })),
  'what is unknown': ({ unknowns, skippedCode, clock }) => [
    ...unknowns.map(({ key, place }) => ({ parts: [key], file: place.file })),
    { parts: [skippedCode, clock.wasRead] },
  ],
  'a resource or its origins': ({ resources }, shapes) => resources.map((each) => ofResource(each, shapes)),
  'the classes, or what contains what': ({ classes, tags, containment }) => [
    { parts: [classes, [...tags]] },
    ...containment.map(({ container, member, cause }) => ({ parts: [container.ref, member.ref, cause] })),
  ],
  'the code that ran': ({ history: { optionalCode, definitions, renderings } }) => [
    ...[...optionalCode].map((span) => ({ parts: [where(span)], file: placeOf(span).file })),
    ...definitions.map(({ name }) => ({ parts: [name] })),
    ...renderings.map(({ file, span, output, container }) => ({
      parts: [file, where(span), written(output), container.ref],
      file,
    })),
  ],
  'the files that were read': ({ readSet }) =>
    [readSet.files, readSet.kinds, readSet.listings].flatMap((answers) =>
      [...answers.keys()].sort().map((file) => ({ parts: [file], file })),
    ),
};

/** Each tier counts its own work, so compiles that met a limit end in different places. */
const metLimit = ({ problems }: Compilation): boolean =>
  problems.some(({ code }) => code === 'limit' || code === 'memory-limit');

/** The message names no value, which might be a secret. */
export function differenceFrom(plain: Compilation, others: readonly Compilation[]): Problem | undefined {
  const shapes = new Shapes();
  const compared = others.filter((other) => !metLimit(plain) || !metLimit(other));
  if (compared.length === 0) return undefined;
  const textOf = (fact: Fact | undefined): string => JSON.stringify(fact?.parts);
  for (const [aspect, factsOf] of Object.entries(ASPECTS)) {
    const wanted = factsOf(plain, shapes);
    for (const found of compared.map((other) => factsOf(other, shapes))) {
      const longer = found.length > wanted.length ? found : wanted;
      const differing = longer.find((_, index) => textOf(found[index]) !== textOf(wanted[index]));
      if (!differing) continue;
      const message = `Catwalk's shortcuts make a difference in ${aspect}. Set CATWALK_SHORTCUTS=off, and report this.`;
      return { severity: 'error', code: 'internal', message, place: { file: differing.file }, related: [] };
    }
  }
  return undefined;
}
