/** Questions from a template that may read more variables than it names. */
import { reachOf } from '../../../ruby/parse';
import { byContent } from '../../../source';
import type { Answers, Bridge } from '../bridge';
import { lendVariables, variablesNamed } from '../template-variables';

const reachOfFile = byContent(reachOf);

/** Undefined if the code that ran at this path is not at hand as Ruby. */
function variablesReadAt(
  { files, environment: { tree } }: Bridge,
  path: string,
): readonly string[] | undefined {
  const file = files.treePath(path);
  return path.endsWith('.rb') && tree.kind(file) ? reachOfFile(tree, file).variables : undefined;
}

export const TEMPLATE_ANSWERS: Answers = {
  'template-variables': (_fields, { context, loans }) =>
    lendVariables(loans, context, context.variables.visible()),

  /** Adds to the origins what a template's helpers read. */
  'template-read'(fields, bridge) {
    const { context } = bridge;
    const [names, paths, scripts] = [fields.strings(), fields.strings(), fields.strings()];
    const inFiles = paths.map((path) => variablesReadAt(bridge, path));
    const inScripts = scripts.flatMap((script) => reachOf(script).variables);
    const read = inFiles.includes(undefined)
      ? context.variables.visible()
      : variablesNamed(context.variables, [
          ...new Set([...names, ...inScripts, ...inFiles.flatMap((each) => each ?? [])]),
        ]);
    for (const binding of read) context.origins.add(binding);
    return null;
  },
};
