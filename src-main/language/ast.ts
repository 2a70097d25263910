/**
 * The syntax tree of manifests and EPP templates, for every grammar. Trees are immutable and shared.
 * A node's span covers all of its text, so a parent's span holds its children's.
 */
import type { Span } from './span';

interface Node<Kind extends string> extends Span {
  readonly kind: Kind;
}

/** A name as a part of some node, rather than an expression of its own. */
export interface Word extends Span {
  readonly text: string;
}

// Literals

export type UndefLiteral = Node<'undef'>;
export type DefaultLiteral = Node<'default'>;

export interface BooleanLiteral extends Node<'boolean'> {
  readonly value: boolean;
}

/** A minus sign is always a `Unary` around the literal. */
export interface IntegerLiteral extends Node<'integer'> {
  readonly value: bigint;
  /** As written, which is the value itself in Puppet 3. */
  readonly text: string;
}

export interface FloatLiteral extends Node<'float'> {
  readonly value: number;
  readonly text: string;
}

/** Quoted text, or a heredoc's, with no interpolation. Escapes are resolved. */
export interface StringLiteral extends Node<'string'> {
  readonly value: string;
}

export interface RegexLiteral extends Node<'regex'> {
  /** Ruby's syntax, as written between the slashes, except that `\/` has become `/`. */
  readonly pattern: string;
}

/** A bare word such as `present` or `apache::mod`. Since Puppet 4, `a-b` and `_a` are strings instead. */
export interface BareWord extends Node<'word'> {
  readonly value: string;
}

/** A capitalised name such as `File` or `::Stdlib::Port`, as written. */
export interface TypeName extends Node<'type-name'> {
  readonly name: string;
}

/** Each part is converted to a string. `${x}` and `${x[0]}` already hold a `Variable`. */
export interface Interpolation extends Node<'interpolation'> {
  readonly parts: readonly Expression[];
}

/** The span is that of the `@(TAG)` marker. The body, its margin removed, lies further down the file. */
export interface Heredoc extends Node<'heredoc'> {
  /** Empty when the marker names none. */
  readonly syntax: string;
  readonly body: StringLiteral | Interpolation;
}

export interface ArrayLiteral extends Node<'array'> {
  readonly elements: readonly Expression[];
}

export interface HashEntry extends Span {
  readonly key: Expression;
  readonly value: Expression;
}

/** Also stands for a run of `key => value` pairs in an argument list or an array. */
export interface HashLiteral extends Node<'hash'> {
  readonly entries: readonly HashEntry[];
}

// Variables and operators

export interface Variable extends Node<'variable'> {
  /** Without the `$`, and with any leading `::`. All digits for a regex capture. */
  readonly name: string;
}

/** `target[keys]`: an element, a slice, a parameterised type or a resource reference. */
export interface Access extends Node<'access'> {
  readonly target: Expression;
  readonly keys: readonly Expression[];
}

export interface Parenthesized extends Node<'parenthesized'> {
  readonly inner: Expression;
}

export interface Unary extends Node<'unary'> {
  readonly operator: '!' | '-';
  readonly operand: Expression;
}

/** `*operand`. */
export interface Splat extends Node<'splat'> {
  readonly operand: Expression;
}

export type ArithmeticOperator = '+' | '-' | '*' | '/' | '%' | '<<' | '>>';
export type ComparisonOperator = '==' | '!=' | '<' | '<=' | '>' | '>=';
export type BinaryOperator = ArithmeticOperator | ComparisonOperator | '=~' | '!~' | 'in' | 'and' | 'or';

export interface Binary extends Node<'binary'> {
  readonly operator: BinaryOperator;
  readonly operatorSpan: Span;
  readonly left: Expression;
  readonly right: Expression;
}

/** The target is a `Variable` or an `ArrayLiteral` of targets; in Puppet 3 it may be an `Access`. */
export interface Assignment extends Node<'assignment'> {
  /** Only Puppet 3 lets `+=` through validation, and no grammar `-=`. */
  readonly operator: '=' | '+=' | '-=';
  readonly operatorSpan: Span;
  readonly target: Expression;
  readonly value: Expression;
}

export type ArrowOperator = '->' | '~>' | '<-' | '<~';

/** Left-associative: `a -> b -> c` has `a -> b` as its `left`. */
export interface Relationship extends Node<'relationship'> {
  readonly operator: ArrowOperator;
  readonly operatorSpan: Span;
  readonly left: Expression;
  readonly right: Expression;
}

// Control flow

/** The span includes the braces, where there are any. */
export interface Block extends Node<'block'> {
  readonly statements: readonly Expression[];
}

export interface If extends Node<'if'> {
  /** True for `unless`. */
  readonly negated: boolean;
  readonly condition: Expression;
  readonly body: Block;
  /** An `If` for `elsif`. */
  readonly otherwise: Block | If | undefined;
}

export interface CaseOption extends Span {
  readonly patterns: readonly Expression[];
  readonly body: Block;
}

export interface Case extends Node<'case'> {
  readonly subject: Expression;
  readonly options: readonly CaseOption[];
}

export interface SelectorOption extends Span {
  readonly pattern: Expression;
  readonly value: Expression;
}

export interface Selector extends Node<'selector'> {
  readonly subject: Expression;
  readonly options: readonly SelectorOption[];
}

// Calls

export interface Parameter extends Span {
  /** The text is without the `$`; the span includes it. */
  readonly name: Word;
  readonly type: Expression | undefined;
  readonly defaultValue: Expression | undefined;
  readonly capturesRest: boolean;
}

export interface Lambda extends Node<'lambda'> {
  readonly parameters: readonly Parameter[];
  readonly returnType: Expression | undefined;
  readonly body: Block;
}

/** `name(args)`, or `include a, b`. Any callee but a `BareWord` is a type, and the call means `new`. */
export interface Call extends Node<'call'> {
  readonly callee: Expression;
  readonly args: readonly Expression[];
  readonly lambda: Lambda | undefined;
  /** Whether the call stands alone as a statement. Puppet 3 keeps the two kinds of function apart. */
  readonly isStatement: boolean;
}

/** `receiver.name(args)`. */
export interface MethodCall extends Node<'method-call'> {
  readonly receiver: Expression;
  readonly name: Word;
  readonly args: readonly Expression[];
  readonly lambda: Lambda | undefined;
}

// Resources

export interface Attribute extends Node<'attribute'> {
  readonly name: Word;
  readonly operator: '=>' | '+>';
  readonly value: Expression;
}

/** `* => value`. */
export interface AttributeSplat extends Node<'attribute-splat'> {
  readonly value: Expression;
}

export type AttributeOperation = Attribute | AttributeSplat;

export interface ResourceBody extends Span {
  readonly title: Expression;
  readonly attributes: readonly AttributeOperation[];
}

export type ResourceForm = 'regular' | 'virtual' | 'exported';

/** `type { title: ... }`. For `class { ... }` the type is the bare word `class`. */
export interface ResourceDeclaration extends Node<'resource'> {
  readonly form: ResourceForm;
  readonly type: Expression;
  readonly bodies: readonly ResourceBody[];
}

/** `File { ... }`, or `Resource[file] { ... }`. */
export interface ResourceDefaults extends Node<'resource-defaults'> {
  readonly type: Expression;
  readonly attributes: readonly AttributeOperation[];
}

/** `File['a'] { ... }`. */
export interface ResourceOverride extends Node<'resource-override'> {
  readonly target: Expression;
  readonly attributes: readonly AttributeOperation[];
}

/** The query is a tree of `and`, `or`, parentheses and `word == value` or `word != value`. */
export interface Collector extends Node<'collector'> {
  readonly type: Expression;
  readonly exported: boolean;
  readonly query: Expression | undefined;
  readonly attributes: readonly AttributeOperation[];
}

// Definitions

interface NamedDefinition<Kind extends string> extends Node<Kind> {
  /** Qualified by any enclosing classes, in the case it was written, and without a leading `::`. */
  readonly name: string;
  readonly nameSpan: Span;
}

interface ParameterizedDefinition<Kind extends string> extends NamedDefinition<Kind> {
  readonly parameters: readonly Parameter[];
  /** With the parentheses; undefined where there are none. */
  readonly parameterListSpan: Span | undefined;
  readonly body: Block;
}

export interface ClassDefinition extends ParameterizedDefinition<'class'> {
  /** As written. */
  readonly parent: Word | undefined;
}

export type DefineDefinition = ParameterizedDefinition<'define'>;

export interface FunctionDefinition extends ParameterizedDefinition<'function'> {
  readonly returnType: Expression | undefined;
}

/** `type A = { ... }` and `type A = B { ... }` arrive as the `Object[{ ... }]` that they stand for. */
export interface TypeAlias extends NamedDefinition<'type-alias'> {
  readonly type: Expression;
}

/** An unquoted name such as `web01.example.com` arrives as a string. */
export type NodeMatch = StringLiteral | RegexLiteral | DefaultLiteral;

export interface NodeDefinition extends Node<'node'> {
  readonly matches: readonly NodeMatch[];
  /** Only Puppet 3 lets this through validation. */
  readonly parent: NodeMatch | undefined;
  readonly body: Block;
}

export type Definition = ClassDefinition | DefineDefinition | FunctionDefinition | TypeAlias | NodeDefinition;

/** Puppet 3's `import 'nodes/*.pp'`. */
export interface Import extends Node<'import'> {
  readonly patterns: readonly StringLiteral[];
}

// Templates

export interface RenderText extends Node<'render-text'> {
  readonly text: string;
}

/** `<%= value %>`. */
export interface RenderExpression extends Node<'render-expression'> {
  readonly value: Expression;
}

/** Stands where the parser could not read an expression. An error has been reported for it. */
export type Invalid = Node<'invalid'>;

export type Expression =
  | UndefLiteral
  | DefaultLiteral
  | BooleanLiteral
  | IntegerLiteral
  | FloatLiteral
  | StringLiteral
  | RegexLiteral
  | BareWord
  | TypeName
  | Interpolation
  | Heredoc
  | ArrayLiteral
  | HashLiteral
  | Variable
  | Access
  | Parenthesized
  | Unary
  | Splat
  | Binary
  | Assignment
  | Relationship
  | Block
  | If
  | Case
  | Selector
  | Call
  | MethodCall
  | ResourceDeclaration
  | ResourceDefaults
  | ResourceOverride
  | Collector
  | Definition
  | Import
  | RenderText
  | RenderExpression
  | Invalid;

export interface Program extends Node<'program'> {
  /** Definitions stay in place here too, and evaluate to undef. */
  readonly body: Block;
  /** Nested ones included, in the order in which they end: an inner class comes before its outer one. */
  readonly definitions: readonly Definition[];
  /** Wherever they stand, in the order of the text. */
  readonly imports: readonly Import[];
  /** An EPP template's `<% | ... | %>`. Undefined where it declares none, and for a manifest. */
  readonly parameters: readonly Parameter[] | undefined;
  /** With their `#`, `/*` or `<%#` markers, in the order of the text. */
  readonly comments: readonly Span[];
  /** Every regular expression, as a pattern. The parser does not read them. */
  readonly patterns: readonly Word[];
}
