/** What module Ruby may use. Each is far above what real modules need. */
export const RUBY_LIMITS = {
  memoryBytes: 512 * 1024 * 1024,
  /** One message between Ruby and the compiler, such as a rendered template. */
  messageBytes: 64 * 1024 * 1024,
  /** Arrays and hashes inside one another, in one message. */
  valueDepth: 200,
  /** Ruby that calls Puppet code that calls Ruby, and so on. */
  nestedCalls: 24,
  openFiles: 256,
  /** All that one compile writes to its scratch folder, and how many files and folders it makes there. */
  scratchBytes: 64 * 1024 * 1024,
  scratchEntries: 10_000,
  /** In seconds' worth of work. */
  puppetfileSeconds: 15,
} as const;
