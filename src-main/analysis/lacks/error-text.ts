import type { Place } from '../../../src-shared/diagnostic';
import type { Compilation, Problem } from '../../compiler/model';

export function linesAt({ tree }: Compilation, { file, line = 1, endLine = line }: Place): string {
  const text = file === undefined ? undefined : tree.readText(file);
  return (
    text
      ?.split('\n')
      .slice(line - 1, endLine)
      .join('\n') ?? ''
  );
}

/**
 * Tells whether an error speaks of a Hiera key, by the key's last word: the name of the parameter or variable
 * that its value usually goes to. An error about one parameter speaks only of the line that gives it.
 */
export function speaksOf(compilation: Compilation, { message, place }: Problem): (key: string) => boolean {
  const [, parameter] = /parameter '(\w+)'/.exec(message) ?? [];
  const isAttribute = (line: string): boolean => /^\s*\w+\s*=>/.test(line);
  const lines = linesAt(compilation, place)
    .split('\n')
    .filter(
      (line) => parameter === undefined || !isAttribute(line) || line.trim().split(/\W/)[0] === parameter,
    );
  const code = lines.join(' ').match(/(?<=\$\{?)[\w:]+|(?<=\(\s*['"])[\w:]+/g) ?? [];
  const words = new Set([parameter, ...code.map(lastWordOf)]);
  return (key) => words.has(lastWordOf(key));
}

const lastWordOf = (name: string): string => name.replace(/^.*\W/, '');
