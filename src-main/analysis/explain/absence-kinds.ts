import type { Branch, Resource } from '../../compiler/model';
import type { Span } from '../../language';

/** Why a resource that something refers to is not in the catalog. */
export type Absence =
  | { kind: 'virtual'; resource: Resource }
  /** The reference gives an attribute of the resource by which it cannot be found. */
  | { kind: 'not-its-title'; resource: Resource; attribute: string }
  | { kind: 'near-title'; resource: Resource }
  | { kind: 'false-condition'; branch: Branch; declaration: Span }
  | { kind: 'class-not-included'; className: string; declaration: Span }
  | { kind: 'unmanaged' }
  | { kind: 'not-examined' };
