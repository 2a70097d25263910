import type { Program } from '../ast';
import type { Grammar } from '../grammar';
import type { FileKind } from '../lexer/tokenize';
import { LimitExceeded, MAX_TREE_DEPTH } from '../limits';
import type { Problem } from '../problem';
import { walk } from '../walk';
import { checkExpression } from './expression-rules';
import { checkPuppet3Form } from './puppet-3-rules';
import type { Validation } from './rule';

/** Finds what parses and is still not allowed. Throws `LimitExceeded` for a tree too deep to evaluate. */
export function validate(
  program: Program,
  grammar: Grammar,
  fileKind: FileKind,
  heredocFault: Validation['heredocFault'],
): Problem[] {
  const problems: Problem[] = [];
  const validation: Validation = {
    grammar,
    fileKind,
    heredocFault,
    report: (code, span, message, more) => problems.push({ code, span, message, ...more }),
  };
  const check = grammar.forms === 'statements' ? checkPuppet3Form : checkExpression;
  walk(program, (node, ancestors) => {
    if (ancestors.length > MAX_TREE_DEPTH) {
      throw new LimitExceeded(
        node,
        `This chain of operators or branches is more than ${MAX_TREE_DEPTH} long`,
      );
    }
    check(node, ancestors, validation);
  });
  return problems;
}
