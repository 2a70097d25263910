/** The few exceptions that are raised here. One that the code does not itself rescue is left to CRuby to word. */
import type { Value } from '../../values';
import { Constant, decline } from './objects';

/** Each class, and its superclass. */
export const EXCEPTIONS: ReadonlyMap<string, string | undefined> = new Map([
  ['Exception', undefined],
  ['StandardError', 'Exception'],
  ['ArgumentError', 'StandardError'],
  ['RuntimeError', 'StandardError'],
  ['TypeError', 'StandardError'],
  ['Puppet::Error', 'RuntimeError'],
  ['Puppet::ParseError', 'Puppet::Error'],
  ['IPAddr::Error', 'ArgumentError'],
  ['IPAddr::InvalidAddressError', 'IPAddr::Error'],
]);

export class Raised {
  constructor(private readonly rubyClass: string) {}

  isA(wanted: string): boolean {
    for (let name: string | undefined = this.rubyClass; name; name = EXCEPTIONS.get(name))
      if (name === wanted) return true;
    return false;
  }
}

export function raise(rubyClass: string): never {
  throw new Raised(rubyClass);
}

export const exceptionClass = (value: Value): string =>
  value instanceof Constant && EXCEPTIONS.has(value.name) ? value.name : decline('an unknown exception');
