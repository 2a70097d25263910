/** Facts that a node lacks, and that only Hiera asks for. */
import type { Lack } from '../../../src-shared/diagnostic';
import { variableValueIn } from '../../compiler';
import type { Compilation, Problem } from '../../compiler/model';
import { HieraError, INTERPOLATION, variableValue } from '../../hiera';
import { SourceFile } from '../../language';
import { rubyToS, type Value } from '../../values';
import { filesFor, hieraLevels, variablesIn } from '../hiera-levels';
import { nodeVariable } from '../node-variable';
import { speaksOf } from './code-at';

const definitionOf = (key: string): RegExp =>
  new RegExp(`^["']?${key.replace(/\W/g, '\\$&')}["']?\\s*:(?!:)`, 'm');

export function valueIn(compilation: Compilation, dotted: string): Value {
  try {
    return variableValue(dotted, { variable: (name) => variableValueIn(compilation, name) ?? null });
  } catch (error) {
    if (error instanceof HieraError) return null;
    throw error;
  }
}

/** Facts without which the hierarchy never reaches a file that has a missing key, with the values that would reach one. */
export function factsLeadingTo(compilation: Compilation, { name: key, place }: Lack): Lack[] {
  const { tree, settings } = compilation;
  const withKnownValues = (path: string): string =>
    path.replace(INTERPOLATION, (token) => {
      const value = valueIn(compilation, variablesIn(token)[0] ?? '');
      return value === null ? token : rubyToS(value);
    });
  const definition = definitionOf(key);
  const files = hieraLevels(tree, settings).flatMap(({ folder, paths }) =>
    paths.map(withKnownValues).flatMap((path) => (path.includes('%{') ? filesFor(tree, folder, path) : [])),
  );
  const holders = files.filter(({ file }) => definition.test(tree.readText(file) ?? ''));
  const fewest = Math.min(...holders.map(({ variables }) => variables.size));
  const nearest = holders.filter(({ variables }) => variables.size === fewest);
  return nearest.flatMap(({ variables }) =>
    [...variables.keys()].flatMap((dotted) => {
      const variable = nodeVariable(dotted);
      const choices = new Set(nearest.flatMap((holder) => holder.variables.get(dotted) ?? []));
      return variable ? { ...variable, place, choices: [...choices] } : [];
    }),
  );
}

/** Facts that are interpolated into the data that an error is in, or into a key that it speaks of. */
export function factsInData(compilation: Compilation, error: Problem): Lack[] {
  const { file, line = 1 } = error.place;
  if (file === undefined) return [];
  if (/\.(e?ya?ml|json|conf)$/.test(file)) return unsetInEntry(compilation, file, line);
  const isSpokenOf = speaksOf(compilation, error);
  const keys = [...compilation.hiera.askedKeys].filter(isSpokenOf);
  return [...compilation.readSet.files.keys()]
    .filter((path) => /\.e?ya?ml$/.test(path))
    .flatMap((path) => {
      // The text is searched, because a backend function does not say which file its answer came from.
      const source = new SourceFile(path, compilation.tree.readText(path) ?? '');
      const offsets = source.text.includes('%{')
        ? keys.map((key) => source.text.search(definitionOf(key)))
        : [];
      return offsets.flatMap((at) => (at < 0 ? [] : unsetInEntry(compilation, path, source.lineAt(at))));
    });
}

/** An entry runs from its first line over all that are indented further. */
export function unsetInEntry(compilation: Compilation, file: string, firstLine: number): Lack[] {
  const lines = (compilation.tree.readText(file) ?? '').split('\n').slice(firstLine - 1);
  const indentOf = (text = ''): number => text.replace(/^(\s*)- /, '$1  ').search(/[^\s#]|$/);
  const end = lines.findIndex((text, at) => at > 0 && text.trim() && indentOf(text) <= indentOf(lines[0]));
  return lines.slice(0, end < 0 ? undefined : end).flatMap((text, at) =>
    variablesIn(text).flatMap((dotted) => {
      const variable = nodeVariable(dotted);
      return variable && valueIn(compilation, dotted) === null
        ? { ...variable, place: { file, line: firstLine + at } }
        : [];
    }),
  );
}
