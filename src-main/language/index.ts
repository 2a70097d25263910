/** The Puppet language's parser, spans and tree walks. The tree's own types are in `ast.ts`. */
export { checkAutoloadedManifest } from './autoload-rules';
export {
  PUPPET_3_GRAMMAR,
  PUPPET_4_GRAMMAR,
  PUPPET_5_GRAMMAR,
  PUPPET_6_GRAMMAR,
  PUPPET_7_GRAMMAR,
  PUPPET_8_GRAMMAR,
  type Grammar,
} from './grammar';
export type { Token } from './lexer/token';
export { tokenize } from './lexer/tokenize';
export { heredocFault, parseEpp, parseExpression, parseManifest, type ParseResult } from './parse';
export { editOf, lineOf, placeOf, SourceFile, spanOver, textOf, touches, type Span } from './span';
export { childrenOf, isSyntax, walk, type SyntaxNode } from './walk';
