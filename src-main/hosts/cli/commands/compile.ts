import type { Report } from '../../../../src-shared/catalog';
import { isOwnStop, labelOf, type Diagnostic } from '../../../../src-shared/diagnostic';
import type { Codebase } from '../../../engine/codebase';
import { diagnosticOfStop } from '../../../engine/compile/stops';
import type { Target } from '../../../engine/snapshot';
import type { TaskResult } from '../../../engine/workers/tasks';
import { CODEBASE_OPTIONS, openNodes } from '../codebase-options';
import { defineCommand, EXIT } from '../command';
import { COLOURS } from '../diagnostics/text';
import { note, paint, placeText, printJson } from '../output';

type Format = 'catalog' | 'report';

/** A node that runs into a limit, or has bad facts, fails alone. */
async function compileOne(
  codebase: Codebase,
  target: Target,
  format: Format,
): Promise<TaskResult<'compile/compileToText'>> {
  try {
    return await codebase.run('compile/compileToText', { ...target, format }, { background: true });
  } catch (error) {
    const diagnostics = [diagnosticOfStop(error)];
    const incomplete = diagnostics.some(isOwnStop);
    const { puppet } = await codebase.nodes(target);
    const report: Report = {
      node: target.node,
      puppet,
      catalog: null,
      relationships: [],
      diagnostics,
      incomplete,
    };
    return {
      json: format === 'report' ? JSON.stringify(report) : undefined,
      errors: diagnostics,
      incomplete,
    };
  }
}

const errorLine = (node: string, error: Diagnostic): string =>
  [paint(COLOURS[labelOf(error)], labelOf(error)), node, placeText(error), error.message]
    .filter(Boolean)
    .join(': ');

export const command = defineCommand({
  args: ['DIR'],
  details: "Prints one line of JSON a node. 'catwalk check' explains errors in full.",
  options: {
    format: {
      choices: ['catalog', 'report', 'json'],
      help: "Puppet's catalog (the default, also called json), or a report with relationships and problems",
    },
    identify: { help: 'Count duplicate declarations that end up equal as one resource' },
    ...CODEBASE_OPTIONS,
  },
  async run([dir], options) {
    const format = options.format === 'report' ? 'report' : 'catalog';
    const { codebase, snapshot, nodes } = await openNodes(dir, options, 'only');
    const results = codebase.each(nodes, async (node) => ({
      node,
      ...(await compileOne(codebase, { ...snapshot, node }, format)),
    }));
    let failed = false;
    for await (const { node, json, errors, incomplete } of results) {
      if (json !== undefined) await printJson(json);
      for (const error of errors) note(errorLine(node, error));
      if (incomplete && !errors.some(isOwnStop)) {
        note(
          `${paint('yellow', 'incomplete')}: ${node}: some of it cannot be known offline; see 'catwalk check'.`,
        );
      }
      failed ||= errors.length > 0;
    }
    return failed ? EXIT.failed : EXIT.fine;
  },
});
