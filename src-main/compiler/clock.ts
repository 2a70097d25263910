import type { CompileSettings } from './settings';

/** Time and chance, as the code of one compile sees them. */
export class Clock {
  /** Another compile of the same files may then give another catalog. */
  wasRead = false;
  private readonly aside = new Set<object>();

  constructor(private readonly settings: Pick<CompileSettings, 'now' | 'seed'>) {}

  readonly now = (): number => this.read(this.settings.now);
  readonly seed = (): number => this.read(this.settings.seed);

  /** For the only reading so far, if it went nowhere but into this variable: it counts once the variable is read. */
  putAside(variable: { readonly value: unknown }): void {
    const { value } = variable;
    Object.defineProperty(variable, 'value', { get: () => this.read(value) });
    this.aside.add(variable);
    this.wasRead = false;
  }

  isAside(variable: object): boolean {
    return !this.wasRead && this.aside.has(variable);
  }

  private read<T>(value: T): T {
    this.wasRead = true;
    return value;
  }
}
