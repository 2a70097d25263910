/** What the catalog shows will go wrong once the agent applies it. */
import type { OrderNode } from '../graph/graph';

/** `node` is the resource to point at, and `attribute` the value of it that is at fault. */
export type Prediction = { readonly node: OrderNode; readonly attribute?: string } & Readonly<
  Failure | WrongText | Fight | { kind: 'too-early'; needs: OrderNode; need: Need }
>;

export type PredictionOf<Kind extends Prediction['kind']> = Extract<Prediction, { kind: Kind }>;

type Failure =
  /** `victim` fails: the file itself, or the one that a fragment is part of. */
  | { kind: 'missing-source'; sources: readonly MissingSource[]; victim: OrderNode }
  | { kind: 'misaddressed'; url: string; meant: string; victim: OrderNode }
  | { kind: 'missing-schedule'; name: string; others: readonly OrderNode[] }
  /** `file` defines it, but is not sent to agents. */
  | { kind: 'missing-function'; name: string; file: string | undefined }
  | { kind: 'missing-alias'; name: string; file: string; alias: string }
  | { kind: 'missing-template'; name: string; template: string }
  /** `folder` is the path that should be a folder. */
  | { kind: 'bad-parent'; parent: OrderNode; state: ParentState; folder: string; isCertain: boolean }
  | { kind: 'mixed-orders'; victim: OrderNode; numbered: OrderNode; by: 'order' | 'name' }
  | { kind: 'not-executable'; file: OrderNode; isCertain: boolean }
  | { kind: 'needs-shell'; word: string; isCertain: boolean }
  | { kind: 'no-link-target' }
  | { kind: 'refused-mode'; isCertain: boolean }
  | { kind: 'edits-absent-file'; file: OrderNode }
  | { kind: 'bad-pattern' }
  | { kind: 'foreign-provider'; provider: string }
  | { kind: 'shared-number'; first: OrderNode; number: string }
  | { kind: 'windows-file-name'; character: string }
  | { kind: 'windows-permissions' }
  | { kind: 'windows-account'; user: OrderNode };

type WrongText =
  | { kind: 'wrapper-as-text'; wrapper: 'Sensitive' | 'Deferred' | 'ENC' }
  | { kind: 'no-target'; target: string };

type Fight =
  | { kind: 'overwritten'; file: OrderNode; path: string }
  | { kind: 'purged'; folder: OrderNode; path: string }
  | { kind: 'several-lines'; path: string }
  | { kind: 'rivals'; first: OrderNode; path: string };

export type ParentState = 'absent' | 'file' | 'purged';

/** What the later resource is to the one that runs too early. */
export type Need = 'service' | 'configuration' | 'member' | 'repository' | 'index';

export interface MissingSource {
  readonly url: string;
  /** Where the file would be in the tree. Undefined if its module is not there. */
  readonly path: string | undefined;
  readonly module: string | undefined;
  /** A sentence, if the module is there but Puppet ignores it. */
  readonly whyIgnored?: string;
}

/** `aborts`: the run ends there. `fails`: the resource does, and what depends on it is skipped. */
export function effectOf(prediction: Prediction): 'aborts' | 'fails' | 'may-fail' | 'none' {
  switch (prediction.kind) {
    case 'missing-schedule':
    case 'missing-function':
    case 'missing-alias':
    case 'missing-template':
      return 'aborts';
    case 'missing-source':
    case 'mixed-orders':
    case 'edits-absent-file':
    case 'bad-pattern':
    case 'foreign-provider':
    case 'windows-file-name':
    case 'windows-permissions':
    case 'windows-account':
      return 'fails';
    case 'bad-parent':
    case 'not-executable':
    case 'needs-shell':
    case 'refused-mode':
      return prediction.isCertain ? 'fails' : 'may-fail';
    case 'misaddressed':
    case 'no-link-target':
    case 'shared-number':
      return 'may-fail';
    default:
      return 'none';
  }
}

export const victimOf = (prediction: Prediction): OrderNode =>
  'victim' in prediction ? prediction.victim : prediction.node;
