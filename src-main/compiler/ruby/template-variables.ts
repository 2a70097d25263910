/** Puppet's variables as a template's instance variables. */
import { remembering } from '../../values/remembering';
import type { Value } from '../../values/value';
import type { CallContext } from '../context';
import { visibleBindings } from '../evaluation/variables';
import type { Binding } from '../model';
import type { Loans } from './loans';

/** The fact `disk-count` is `@disk_count`. */
const rubyName = remembering((name) => name.replace(/\W/g, '_'));

export const visibleVariables = ({ scope, dialect }: CallContext): Binding[] => [
  ...visibleBindings(scope, dialect.bareNamesInTemplates).values(),
];

/** `names` are without the `@`. Nothing is added to the origins. */
export function variablesNamed(context: CallContext, names: readonly string[]): Binding[] {
  const { top } = context.evaluator;
  return names.flatMap(
    (name) =>
      nearest(context, name) ??
      [...top.variables.values()].find((each) => rubyName(each.name) === name) ??
      [],
  );
}

function nearest({ scope: start, dialect }: CallContext, name: string): Binding | undefined {
  for (let scope: typeof start | undefined = start; scope;) {
    const found = scope.own(name);
    if (typeof found === 'object') return found;
    scope = dialect.bareNamesInTemplates ? scope.parent : scope.next;
  }
  return undefined;
}

/** Each instance variable's name and loan. An undef variable is left unset, as Puppet leaves it. */
export const lendVariables = (loans: Loans, variables: readonly Binding[]): Value[] =>
  variables
    .filter(({ name, value }) => value !== null && !/^\d/.test(name))
    .map((binding) => [`@${rubyName(binding.name)}`, loans.lend(binding.value, binding)]);
