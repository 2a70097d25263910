import type { SourceTree } from '../source';
import type { WorkMeter } from '../values';
import type { Clock } from './clock';
import type { Dialect } from './dialects/dialect';
import type { ModulePath } from './loading/module-path';
import type { CompileSettings, NodeInput } from './settings';

/** What stays the same throughout one compile. */
export interface Environment {
  /** Records every read. */
  readonly tree: SourceTree;
  readonly node: NodeInput;
  readonly settings: CompileSettings;
  readonly dialect: Dialect;
  readonly modules: ModulePath;
  readonly work: WorkMeter;
  readonly clock: Clock;
}

/** The part of it that is needed to find the file that defines a name. It needs no node and no compile. */
export type LoadPaths = Omit<Environment, 'node' | 'work' | 'clock'>;
