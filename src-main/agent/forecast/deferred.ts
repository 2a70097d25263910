/** Deferred calls need their code on the agent, which is sent only the `lib` folders of modules. */
import { remembered } from '../../../src-shared/collections';
import { findBuiltin } from '../../compiler/builtins';
import { Library } from '../../compiler/loading';
import { signatureTypesIn } from '../../ruby/parse';
import { byContent, isAbsolutePath } from '../../source';
import { Deferred, isArray, isHash, isTextList, Sensitive, type Value } from '../../values';
import type { OrderNode } from '../graph/graph';
import type { Outlook } from './outlook';
import type { Prediction } from './prediction';

const MODERN = 'lib/puppet/functions';
const LEGACY = 'lib/puppet/parser/functions';
/** Each takes `module/file`, which only the server can find. */
const READERS = ['epp', 'template', 'file', 'binary_file'];

const typesOfFile = byContent(signatureTypesIn);

function* callsIn(value: Value): Iterable<Deferred> {
  if (typeof value !== 'object' || value === null) return;
  if (value instanceof Deferred) {
    yield value;
    yield* callsIn(value.args);
  } else if (value instanceof Sensitive) yield* callsIn(value.value);
  else if (isArray(value) || isHash(value)) for (const each of value.values()) yield* callsIn(each);
}

type Lack =
  | { kind: 'missing-function'; file: string | undefined }
  | { kind: 'missing-alias'; file: string; alias: string };

function lackOf(name: string, library: Library, { compilation }: Outlook): Lack | undefined {
  const { dialect, settings, tree, environment } = compilation;
  if (name.startsWith('$') || findBuiltin(name, dialect)) return undefined;
  const [module = '', ...rest] = name.split('::');
  const files =
    rest.length > 0
      ? [library.namespacedFile(MODERN, name, '.rb') ?? []].flat()
      : [...library.rubyFiles(MODERN, name), ...library.rubyFiles(LEGACY, name)];
  const file = files.find((each) => environment.modules.owning(each));
  if (file) {
    const alias = typesOfFile(tree, file).find((type) =>
      library.namespacedFile('types', type.toLowerCase(), '.pp'),
    );
    return alias === undefined ? undefined : { kind: 'missing-alias', file, alias };
  }
  const { missingModules } = settings;
  if (rest.length > 0 ? missingModules.includes(module) : missingModules.length > 0) return undefined;
  return { kind: 'missing-function', file: files[0] ?? library.namespacedFile('functions', name, '.pp') };
}

export function* deferredFailures(outlook: Outlook): Iterable<Prediction> {
  const { dialect, environment, tree } = outlook.compilation;
  // What only the agent runs is no part of what the catalog was made from.
  const library = new Library({ ...environment, tree });
  const lacks = remembered((name: string) => lackOf(name, library, outlook));
  // A class hands its value on to what it declares, and one report of each call is enough.
  const seen = new Set<Deferred>();
  function* failuresOf(node: OrderNode): Iterable<Prediction> {
    for (const [attribute, value] of node.parameters) {
      if (typeof value !== 'object' || isTextList(value)) continue;
      for (const call of callsIn(value)) {
        if (seen.has(call)) continue;
        seen.add(call);
        const name = call.name.replace(/^::/, '').toLowerCase();
        const lack = lacks(name);
        const [template] = call.args;
        const needsModule =
          READERS.includes(name) &&
          call.args.every((each) => typeof each !== 'string' || !isAbsolutePath(each));
        if (lack) yield { ...lack, node, attribute, name };
        else if (needsModule && typeof template === 'string' && /^\w+\//.test(template))
          yield { kind: 'missing-template', node, attribute, name, template };
      }
    }
  }
  const { declared } = outlook.graph;
  for (const node of declared) if (!node.isContainer) yield* failuresOf(node);
  // From 8 on, a call is made only when a resource that has it is applied.
  if (dialect.puppet < '8') for (const node of declared) if (node.isContainer) yield* failuresOf(node);
}
