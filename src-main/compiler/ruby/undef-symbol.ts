/** Where Ruby is shown undef as the symbol `:undef`, as it was before Puppet 6. */
import { isArray, isHash, type Value } from '../../values';
import type { Dialect } from '../dialects/dialect';
import type { Binding } from '../model';

export function holdsUndef(value: Value): boolean {
  const found = new Set([value]);
  for (const each of found)
    for (const part of isArray(each) ? each : isHash(each) ? each.values() : []) {
      if (part === null) return true;
      if (typeof part === 'object') found.add(part);
    }
  return false;
}

/** Whether it is a parameter's value, or a variable set to that. Hiera's answers are not converted. */
function wasPassed({ name, value, inputs }: Binding): boolean {
  return inputs.some((input) =>
    input.origin === 'variable'
      ? input.value === value && wasPassed(input)
      : input.origin === 'assignment' && input.cause !== 'data' && input.name === name,
  );
}

/** Puppet 3 has no other undef. Puppet 4 and 5 convert the one inside an array or hash that is passed as a parameter. */
export const showsUndefSymbol = (binding: Binding, { rubyApi }: Dialect): boolean =>
  rubyApi === 3 || (rubyApi === 5 && wasPassed(binding) && holdsUndef(binding.value));
