/** An exported define is evaluated only on its collector, so its code is asked what it will make secret there. */
import { once } from '../../../src-shared/once';
import { Names } from '../../compiler';
import type { Assignment, Compilation, Declarable } from '../../compiler/model';
import { walk, type SyntaxNode } from '../../language';
import type { DefineDefinition, ResourceDeclaration } from '../../language/ast';
import { hidingPlacesIn, nameGivenBy, syntaxBehind, valuesOf, variablesAmong } from './hiding-code';

/** These see every variable of the scope. */
const TEMPLATE_FUNCTIONS = ['template', 'inline_template', 'inline_epp'];

const rendersScope = (node: SyntaxNode): boolean =>
  node.kind === 'call' && TEMPLATE_FUNCTIONS.includes(nameGivenBy(node.callee));

function declarationsIn(code: SyntaxNode): ResourceDeclaration[] {
  const found: ResourceDeclaration[] = [];
  walk(code, (node) => void (node.kind === 'resource' && found.push(node)));
  return found;
}

/** `nested` gives the hidden parameters of another define. */
function hiddenParametersOf(define: DefineDefinition, nested: (type: string) => string[]): string[] {
  const declarations = declarationsIn(define);
  const handedOn = declarations.flatMap(({ type, bodies }) => {
    const names = nested(nameGivenBy(type));
    return bodies.flatMap((body) => valuesOf(body, names));
  });
  const places = [...hidingPlacesIn(define), ...handedOn];
  if (places.length === 0) return [];
  const written = declarations
    .flatMap(({ bodies }) => bodies)
    .flatMap(({ title, attributes }) => [title, ...attributes.map(({ value }) => value)]);
  const isOpen = (value: SyntaxNode): boolean =>
    !places.some(({ start, end }) => value.start <= start && end <= value.end);
  const behind = syntaxBehind(places, define);
  const [whole, part] = [variablesAmong(places), variablesAmong(behind)];
  const open = variablesAmong(syntaxBehind(written.filter(isOpen), define));
  const seesAll = behind.some(rendersScope);
  return define.parameters
    .map(({ name }) => name.text)
    .filter((name) => whole.has(name) || ((seesAll || part.has(name)) && !open.has(name)));
}

export function hiddenInExportedDefines({ resources, tree, settings }: Compilation): Assignment[] {
  const names = once(() => new Names(tree, settings));
  const known = new Map<string, string[]>();
  const isNative = new Set(
    resources.flatMap(({ type, nativeType }) => (nativeType ? type.toLowerCase() : [])),
  );

  function hiddenOf(type: string, loaded?: Declarable): string[] {
    if (type === '' || type === 'class' || isNative.has(type)) return [];
    if (!known.has(type)) {
      // A define may declare itself.
      known.set(type, []);
      const found = loaded ?? names().findDefine(type, undefined);
      const syntax = typeof found === 'object' ? found.syntax : undefined;
      if (syntax?.kind === 'define') known.set(type, hiddenParametersOf(syntax, hiddenOf));
    }
    return known.get(type) ?? [];
  }

  return resources.flatMap(({ exported, virtual, definition, parameters }) =>
    exported && virtual && definition
      ? hiddenOf(definition.name, definition).flatMap((name) => parameters.get(name) ?? [])
      : [],
  );
}
