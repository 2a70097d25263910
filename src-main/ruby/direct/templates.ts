import type { Value } from '../../values';
import { type ParsedRuby, type Reach, statementsOfTemplate } from '../parse';
import { newBody } from './evaluate';
import { Instance, methodFrame } from './frame';
import { Output } from './methods/stand-in';
import { decline } from './objects';
import type { Run } from './run';
import { isPlainRuby, unitOf } from './survey';

/** `variables` are by their names without the `@`. */
export type DirectTemplate = (run: Run, variables: Map<string, Value>) => string;

/** Among those that `TemplateReach` knows to read no variable. A template that calls another is watched as it runs. */
const BLIND = new Set(
  'scope has_variable? Array Integer String proc raise fail require debug info notice warning err'.split(' '),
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
  const nodes = statementsOfTemplate(parsed)?.slice(1);
  if (!nodes) return;
  const [unit, body] = [unitOf(nodes), newBody()];
  const [setOutput, statements] = [body.local(OUTPUT).write, nodes.map((node) => body.later(node))];

  return (run, variables) => {
    for (const [name, value] of variables) variables.set(name, run.borrow(value));
    const [frame, output] = [methodFrame(run, new Instance('Template', new Map(), variables)), new Output()];
    run.enter(unit);
    let result = setOutput(frame, output);
    for (const statement of statements) result = statement(frame);
    return result === output ? output.text : decline('a template that replaces its output');
  };
}
