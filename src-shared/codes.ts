/** The name of every problem that Catwalk reports. Users silence and filter by these, so none may change. */
export type Code =
  SyntaxCode | DeclarationCode | ValueCode | HieraCode | AgentCode | DialectCode | SetUpCode | OwnCode;

/** A problem with one of these codes carries facts, from which `analysis/problems/table.ts` explains and fixes it. */
export type CodeWithFacts = Extract<
  Code,
  | 'duplicate-declaration'
  | 'invalid-override'
  | 'unrealized-resource'
  | 'unknown-class'
  | 'unknown-type'
  | 'unknown-function'
  | 'unknown-parameter'
  | 'missing-parameter'
  | 'unknown-variable'
  | 'hiera-not-found'
  | 'bare-name-in-template'
  | 'unknown-offline'
  | Exclude<AgentCode, 'invalid-relationship'>
>;

/** A problem with any other code is its message and its place. */
export type PlainCode = Exclude<Code, CodeWithFacts>;

type SyntaxCode =
  | 'syntax'
  | 'invalid-name'
  | 'invalid-assignment'
  | 'invalid-expression'
  | 'misplaced-code'
  | 'no-effect'
  | 'duplicate-key'
  | 'invalid-heredoc';

type DeclarationCode =
  | 'duplicate-declaration'
  | 'invalid-override'
  | 'identified'
  | 'late-override'
  | 'unrealized-resource'
  | 'unknown-class'
  | 'unknown-type'
  | 'unknown-function'
  | 'unknown-parameter'
  | 'missing-parameter'
  | 'parameter-order'
  | 'unknown-node'
  | 'unknown-stage'
  | 'invalid-stage'
  | 'invalid-declaration'
  | 'invalid-title'
  | 'invalid-tag'
  | 'invalid-query'
  | 'unordered-query'
  | 'sensitive-export'
  | 'duplicate-title'
  | 'duplicate-attribute'
  | 'duplicate-default'
  | 'duplicate-definition'
  | 'misplaced-definition'
  | 'inheritance-loop';

type ValueCode =
  | 'unknown-variable'
  | 'numeric-coercion'
  | 'type-mismatch'
  | 'bad-arguments'
  | 'invalid-call'
  | 'bad-operand'
  | 'bad-index'
  | 'bad-conversion'
  | 'bad-format'
  | 'bad-regex'
  | 'bad-type'
  | 'bad-reference'
  | 'bad-value'
  | 'division-by-zero'
  | 'overflow'
  | 'no-matching-option'
  | 'illegal-jump'
  | 'unknown-file'
  | 'unreadable-file'
  | 'ignored-module'
  | 'ruby-error'
  | 'ruby-syntax'
  | 'fail'
  | 'logged';

type HieraCode =
  | 'hiera-not-found'
  | 'hiera-config'
  | 'hiera-key'
  | 'hiera-options'
  | 'hiera-merge'
  | 'hiera-interpolation'
  | 'hiera-recursion'
  | 'data-syntax'
  | 'data-unreadable'
  | 'data-file-case'
  | 'data-key'
  | 'data-symbol'
  | 'data-not-a-hash'
  | 'ignored-data'
  | 'repeated-data-key';

/** Ordering, and what the agent makes of a catalog. */
type AgentCode =
  | 'dependency-cycle'
  | 'missing-dependency'
  | 'invalid-reference'
  | 'invalid-relationship'
  | 'invalid-resource'
  | 'unmanaged-owner'
  | 'owner-created-later'
  | 'uncontained-class'
  | 'collector-replaces-relationship'
  | 'empty-collector'
  | 'collector-misses-default'
  | ForecastCode;

/** What goes wrong only once a catalog is applied. */
export const FORECAST_CODES = [
  'missing-source',
  'fails-when-applied',
  'wrong-content',
  'fragment-without-target',
  'never-settles',
  'needs-second-run',
] as const;
export type ForecastCode = (typeof FORECAST_CODES)[number];

type DialectCode =
  'other-dialect' | 'needs-dynamic-scope' | 'dynamic-scope' | 'bare-name-in-template' | 'import';

/** What Catwalk was given to work with, where that is not what the server has. */
type SetUpCode =
  | 'empty-catalog'
  | 'node-not-known'
  | 'classifier-not-saved'
  | 'missing-manifest'
  | 'missing-datadir'
  | 'module-mismatch'
  | 'bad-pin'
  | 'bad-facts'
  | 'guessed-encoding'
  | 'made-up'
  | 'unknown-offline';

export const LIMIT_CODES = ['limit', 'time-limit', 'memory-limit', 'ruby-limit'] as const;

/** `unsupported`: Catwalk cannot do this. `internal`: Catwalk's own fault. */
export const OWN_CODES = [...LIMIT_CODES, 'unsupported', 'internal'] as const;
type OwnCode = (typeof OWN_CODES)[number];

/** Narrows a code from outside the union, such as that of a failed request. */
export const isOneOf = <Some extends Code>(codes: readonly Some[], code: string): code is Some =>
  codes.some((each) => each === code);
