/** What Catwalk adds to the protocol. The VS Code extension shares it. */

/** Each takes a file's URI, and without one means the file that was last worked on. */
export const COMMANDS = {
  /** Then a node's name, or null to leave the choice to Catwalk. Without either it asks. */
  chooseNode: 'catwalk.chooseNode',
  /** Gives `NodeChoices`. */
  listNodes: 'catwalk.listNodes',
  showGraph: 'catwalk.showGraph',
  showComparison: 'catwalk.showComparison',
  /** These two come with a code action or a lens, which has their arguments. */
  applyFix: 'catwalk.applyFix',
  showReach: 'catwalk.showReach',
} as const;

/** A notification with a `NodeOfFile`. Only for a client that sets `experimental.catwalkNode`. */
export const NODE_NOTIFICATION = 'catwalk/node';

export interface NodeOfFile {
  uri: string;
  node: string | null;
  /** The user chose it. */
  isChosen: boolean;
  usesFile: boolean;
}

export interface NodeChoices {
  nodes: string[];
  current: string | null;
}

export const AUTOMATIC_CHOICE = 'A node that uses the file';
