import type { CallContext } from '../context';
import type { Environment } from '../environment';
import { coreTypes, type ResourceType } from '../resource-types';
import type { Library } from './library';

const FOLDER = 'lib/puppet/type';

/** Finds the resource types that are not defines: core ones, a module's, and those of the agent package. */
export class NativeTypes {
  private readonly known: ReadonlyMap<string, ResourceType>;
  private readonly loaded = new Map<string, ResourceType | undefined>();

  constructor(
    { settings }: Environment,
    private readonly library: Library,
  ) {
    this.known = coreTypes({ puppet: settings.puppet, bundled: settings.bundledTypes });
  }

  core(name: string): ResourceType | undefined {
    return this.known.get(name);
  }

  find(written: string, context: CallContext): ResourceType | undefined {
    if (written.includes(':')) return undefined;
    const name = written.toLowerCase();
    if (!this.loaded.has(name)) this.loaded.set(name, this.load(name, context));
    return this.loaded.get(name);
  }

  /** Loads nothing. */
  exists(written: string): boolean {
    const name = written.replace(/^::/, '').toLowerCase();
    return this.known.has(name) || this.library.rubyFiles(FOLDER, name).length > 0;
  }

  names(): string[] {
    return [...this.known.keys(), ...this.library.rubyNames(FOLDER)];
  }

  private load(name: string, context: CallContext): ResourceType | undefined {
    const known = this.known.get(name);
    if (known?.origin === 'core') return known;
    const [file] = this.library.rubyFiles(FOLDER, name);
    return file === undefined ? known : context.ruby.loadResourceType(context, name, file);
  }
}
