/** Puppet's variables as a template's instance variables. */
import type { Value } from '../../values';
import type { CallContext, VariableAccess } from '../context';
import type { Binding } from '../model';
import type { Loans } from './loans';

/** The fact `disk-count` is `@disk_count`. */
const rubyName = (name: string): string => name.replace(/\W/g, '_');

const oddNames = new WeakMap<object, { readonly size: number; readonly names: readonly string[] }>();

function respelled(variables: VariableAccess, name: string): Binding | undefined {
  const top = variables.topScope();
  let odd = oddNames.get(top);
  if (odd?.size !== top.size)
    oddNames.set(top, (odd = { size: top.size, names: [...top.keys()].filter((each) => /\W/.test(each)) }));
  const written = odd.names.find((each) => rubyName(each) === name);
  return written === undefined ? undefined : top.get(written);
}

/** `names` are without the `@`. Nothing is added to the origins. */
export const variablesNamed = (variables: VariableAccess, names: readonly string[]): Binding[] =>
  names.flatMap((name) => variables.visibleNamed(name) ?? respelled(variables, name) ?? []);

/** An undef variable is left unset, as Puppet leaves it. */
const isSet = ({ name, value }: Binding): boolean => value !== null && !/^\d/.test(name);

/** Each instance variable's name and loan. */
export const lendVariables = (loans: Loans, context: CallContext, variables: readonly Binding[]): Value[] =>
  variables
    .filter(isSet)
    .map((each) => [`@${rubyName(each.name)}`, loans.lendWithUndef(context, each.value, each)]);

/** By their names without the `@`. */
export function valuesOfVariables(variables: readonly Binding[]): Map<string, Value> {
  const values = new Map<string, Value>();
  for (const each of variables) if (isSet(each)) values.set(rubyName(each.name), each.value);
  return values;
}
