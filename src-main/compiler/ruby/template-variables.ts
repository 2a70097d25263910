/** Puppet's variables as a template's instance variables. */
import type { Value } from '../../values';
import type { CallContext, VariableAccess } from '../context';
import { rubyName } from '../ruby-name';
import type { Binding } from '../model';
import type { Loans } from './loans';

/** `names` are without the `@`. Nothing is added to the origins. */
export const variablesNamed = (variables: VariableAccess, names: readonly string[]): Binding[] =>
  names.flatMap((name) => variables.visibleNamed(name) ?? []);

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
