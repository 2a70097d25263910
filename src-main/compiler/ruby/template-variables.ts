/** Puppet's variables as a template's instance variables. */
import type { Value } from '../../values';
import type { CallContext, VariableAccess } from '../context';
import type { Binding } from '../model';
import type { Loans } from './loans';

/** The fact `disk-count` is `@disk_count`. */
const rubyName = (name: string): string => name.replace(/\W/g, '_');

function respelled(variables: VariableAccess, name: string): Binding | undefined {
  for (const each of variables.topScope().values())
    if (each.name.length === name.length && rubyName(each.name) === name) return each;
  return undefined;
}

/** `names` are without the `@`. Nothing is added to the origins. */
export const variablesNamed = (variables: VariableAccess, names: readonly string[]): Binding[] =>
  names.flatMap((name) => variables.visibleNamed(name) ?? respelled(variables, name) ?? []);

/** An undef variable is left unset, as Puppet leaves it. */
const byInstanceVariable = <Given>(
  variables: readonly Binding[],
  give: (binding: Binding) => Given,
): [string, Given][] =>
  variables
    .filter(({ name, value }) => value !== null && !/^\d/.test(name))
    .map((binding) => [`@${rubyName(binding.name)}`, give(binding)]);

/** Each instance variable's name and loan. */
export const lendVariables = (loans: Loans, context: CallContext, variables: readonly Binding[]): Value[] =>
  byInstanceVariable(variables, (binding) => loans.lendWithUndef(context, binding.value, binding));

export const valuesOfVariables = (variables: readonly Binding[]): Map<string, Value> =>
  new Map(byInstanceVariable(variables, ({ value }) => value));
