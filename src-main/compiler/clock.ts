import type { CompileSettings } from './settings';

/** Time and chance, as the code of one compile sees them. */
export class Clock {
  wasRead = false;
  private readonly trials: Clock[] = [];
  private readonly aside = new Set<object>();

  constructor(private readonly settings: Pick<CompileSettings, 'now' | 'seed'>) {}

  readonly now = (): number => this.read(this.settings.now);
  readonly seed = (): number => this.read(this.settings.seed);

  /** Whether the same files may give another catalog, or another verdict on it, at another time. */
  get matters(): boolean {
    return this.wasRead || this.trials.some(({ matters }) => matters);
  }

  /** For the clock of a trial compile, whose outcome goes into what is said of this one. */
  follow(trial: Clock): void {
    this.trials.push(trial);
  }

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
