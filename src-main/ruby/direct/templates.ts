import type { Value } from '../../values';
import { type ParsedRuby, type Reach, statementsOfTemplate } from '../parse';
import { admit } from './crossing';
import { evaluate } from './evaluate';
import { Frame } from './frame';
import { Output } from './methods/stand-in';
import { decline, RubyObject } from './objects';
import type { Run } from './run';
import { isPlainRuby, unitOf } from './survey';

/** `variables` are by their names with the `@`. */
export type DirectTemplate = (run: Run, variables: Map<string, Value>) => string;

/** Among those that `TemplateReach` knows to read no variable. A template that calls another is watched as it runs. */
const BLIND = new Set(
  'scope has_variable? Array Integer String proc raise fail debug info notice warning err'.split(' '),
);

const OUTPUT = '_erbout';

/** `source` is what `translateErb` gave. Undefined if only CRuby can render it. */
export function readTemplate(
  source: string,
  parsed: ParsedRuby | undefined,
  reach: Reach,
): DirectTemplate | undefined {
  if (reach.escapes || !reach.calls.every((name) => BLIND.has(name)) || !isPlainRuby(source, parsed)) return;
  // The first makes the string that `Output` stands for.
  const statements = statementsOfTemplate(parsed)?.slice(1);
  if (!statements) return;
  const unit = unitOf(statements);

  return (run, instanceVariables) => {
    for (const value of instanceVariables.values()) admit(value);
    const [self, output] = [new RubyObject('Template'), new Output()];
    const frame = new Frame({ run, self, instanceVariables, evaluate, lastMatch: undefined });
    frame.locals.set(OUTPUT, output);
    const result = run.within(unit, () => statements.reduce<Value>((_, node) => frame.evaluate(node), null));
    return result === output ? output.text : decline('a template that replaces its output');
  };
}
