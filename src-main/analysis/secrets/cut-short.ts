/** Where an error or a missing module cut a compile short, the code that wraps a secret may never have run. */
import { remembered } from '../../../src-shared/collections';
import { parseFile } from '../../compiler/loading';
import type { Assignment, Binding, Compilation } from '../../compiler/model';
import { secretVariablesIn } from './hiding-code';
import { secretTextsIn } from './texts';
import { namesPassword } from './without-origins';

/** The variables and parameters that their own file goes on to wrap, and the passwords that an error quotes. */
export function awaitingWrap(compilation: Compilation): (Binding | Assignment)[] {
  const { problems, skippedCode, tree, dialect, history, resources } = compilation;
  const errors = problems.filter(({ severity }) => severity === 'error');
  if (!skippedCode && errors.length === 0) return [];
  const wrappedIn = remembered((file: string) => {
    // Only a manifest that has one of the words is worth parsing.
    const mayHide = file.endsWith('.pp') && /Sensitive|show_diff|secret/.test(tree.readText(file) ?? '');
    const program = mayHide && parseFile(tree, file, 'manifest', dialect.grammar)?.program;
    return program ? secretVariablesIn(program) : new Set<string>();
  });
  const isQuoted = (text: string): boolean => errors.some(({ message }) => message.includes(text));
  const isSecret = ({ name, value }: Binding | Assignment, file = ''): boolean =>
    wrappedIn(file).has(name) || (namesPassword(name) && secretTextsIn(value).some(isQuoted));
  const read = new Set([...history.reads.byVariable.values()].flat().map(({ binding }) => binding));
  return [
    ...[...read].filter((binding) => isSecret(binding, binding.span?.source.path)),
    ...resources.flatMap(({ definition, parameters }) =>
      definition
        ? [...parameters.values()].filter((each) => isSecret(each, definition.syntax?.source.path))
        : [],
    ),
  ];
}
