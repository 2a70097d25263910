/** What each kind of thing that cannot be known offline is called, where many are told as one. */
export const UNKNOWN_TOPICS = {
  puppetdb: 'Questions to PuppetDB',
  dns: 'Questions to DNS',
  command: 'Commands and functions that need the server',
  network: 'Uses of the network',
  'server-file': "The server's files",
  environment: "The server's environment",
  secret: 'Secrets that are not at hand',
  module: 'Modules that are not at hand',
  'changed-in-place': 'Values that Ruby changes in place',
  inexact: "Values that depend on Puppet's Ruby objects",
  'made-up': 'Values that are made up',
} as const;

export type UnknownKind = keyof typeof UNKNOWN_TOPICS;
