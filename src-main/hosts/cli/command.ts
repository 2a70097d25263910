import { parseArgs } from 'node:util';
import { FailureError } from '../../../src-shared/failure';

export const EXIT = { fine: 0, failed: 1, usage: 64 } as const;

export interface OptionSpec {
  readonly help: string;
  /** What its value is called in the help. An option with neither this nor `choices` is a switch. */
  readonly value?: string;
  readonly choices?: readonly string[];
  /** Makes the value a whole number of at least this. */
  readonly min?: number;
  readonly repeatable?: true;
  readonly required?: true;
  readonly short?: string;
}
export type OptionSpecs = Readonly<Record<string, OptionSpec>>;

type OneValue<Spec> = Spec extends { choices: readonly (infer Choice)[] }
  ? Choice
  : Spec extends { min: number }
    ? number
    : string;

type ValueOf<Spec> = Spec extends { repeatable: true }
  ? OneValue<Spec>[]
  : Spec extends { value: string } | { choices: readonly string[] }
    ? OneValue<Spec> | (Spec extends { required: true } ? never : undefined)
    : boolean;

export type OptionValues<Specs> = { [Name in keyof Specs]: ValueOf<Specs[Name]> };

type ArgumentValues<Names> = {
  [Index in keyof Names]: Names[Index] extends `[${string}]` ? string | undefined : string;
};

export interface Command<Names extends readonly string[] = readonly string[], Specs = OptionSpecs> {
  /** Such as `['DIR', 'REF', '[REF2]']`; brackets mark the optional ones. A last one like `FILE...` repeats. */
  readonly args: Names;
  readonly options: Specs;
  /** Further paragraphs for `--help`, after the summary. */
  readonly details?: string;
  /** Gives the exit status. A `FailureError` becomes a message and status 1, or 64 if it is a `usageError`. */
  run(args: ArgumentValues<Names>, options: OptionValues<Specs>): Promise<number>;
}

/** Commands by name, each loaded only when it is wanted. */
export type CommandTable = Readonly<
  Record<string, { summary: string; load(): Promise<{ command: Command | CommandGroup }> }>
>;

export interface CommandGroup {
  readonly commands: CommandTable;
}

export const defineCommand = <const Names extends readonly string[], const Specs extends OptionSpecs>(
  command: Command<Names, Specs>,
): Command => command as unknown as Command;

export const usageError = (message: string): FailureError => new FailureError('usage', message);

export const takesValue = ({ value, choices }: OptionSpec): boolean =>
  value !== undefined || choices !== undefined;

function checkedValue(name: string, spec: OptionSpec, given: string | undefined): string | number | boolean {
  if (!takesValue(spec)) {
    if (given !== undefined) throw usageError(`--${name} takes no value.`);
    return true;
  }
  if (!given) throw usageError(`--${name} needs a value.`);
  if (spec.choices && !spec.choices.includes(given)) {
    throw usageError(`--${name} must be one of ${spec.choices.join(', ')}, not '${given}'.`);
  }
  if (spec.min === undefined) return given;
  if (/^\d{1,9}$/.test(given) && Number(given) >= spec.min) return Number(given);
  throw usageError(`--${name} must be a whole number of ${spec.min} or more, not '${given}'.`);
}

function tokensOf(specs: OptionSpecs, words: string[]): NonNullable<ReturnType<typeof parseArgs>['tokens']> {
  const options = Object.entries(specs).map(([name, spec]) => {
    const type = takesValue(spec) ? 'string' : 'boolean';
    return [name, spec.short ? { type, short: spec.short } : { type }];
  });
  return parseArgs({ args: words, options: Object.fromEntries(options), strict: false, tokens: true }).tokens;
}

/** Checks the words after a command's name against its description. */
export function parseWords(
  { args: names, options: specs }: Command,
  words: string[],
): Parameters<Command['run']> {
  const args: string[] = [];
  const values: Record<string, unknown> = {};
  for (const [name, spec] of Object.entries(specs)) {
    values[name] = spec.repeatable ? [] : takesValue(spec) ? undefined : false;
  }
  for (const token of tokensOf(specs, words)) {
    if (token.kind === 'positional') args.push(token.value);
    if (token.kind !== 'option') continue;
    const spec = Object.hasOwn(specs, token.name) ? specs[token.name] : undefined;
    if (!spec) throw usageError(`There is no option ${token.rawName}.`);
    const tookNextOption = !token.inlineValue && token.value?.startsWith('--');
    const value = checkedValue(token.name, spec, tookNextOption ? undefined : token.value);
    const earlier = values[token.name];
    values[token.name] = Array.isArray(earlier) ? [...earlier, value] : value;
  }
  const absent = names[args.length];
  if (absent && !absent.startsWith('[')) throw usageError(`${absent} is missing.`);
  if (args.length > names.length && !names.at(-1)?.includes('...'))
    throw usageError(`'${args[names.length]}' is one argument too many.`);
  for (const [name, { required }] of Object.entries(specs)) {
    if (required && values[name] === undefined) throw usageError(`--${name} is missing.`);
  }
  return [args, values as OptionValues<OptionSpecs>];
}
