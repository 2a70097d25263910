import type { Block } from '../../language/ast';
import type { Declarable } from '../model';

/** A definition with its code. In Puppet 3 a class defined twice has two bodies. */
export interface LoadedDefinition extends Declarable {
  readonly bodies: Block[];
  parent?: LoadedDefinition;
  /** As written. */
  parentName: string | undefined;
}
