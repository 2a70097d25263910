/** Which files of a tree hold secrets, whichever nodes read them. */
import { parseFile } from '../../compiler/loading';
import { type DataFormat, readDataFile } from '../../hiera/data-file';
import { HieraError } from '../../hiera/error';
import type { Program } from '../../language/ast';
import { PUPPET_7_GRAMMAR } from '../../language/grammar';
import { type SyntaxNode, walk } from '../../language/walk';
import type { SourceTree } from '../../source/source-tree';
import { filesBelow } from '../../source/walk';
import { PuppetError } from '../../values/error';
import { matchRegex } from '../../values/regex/regex';
import { rubyToS } from '../../values/text';
import { isHash, type PuppetHash , PuppetRegexp } from '../../values/value';
import { mayHoldSecret } from './in-source';

const FORMATS: Readonly<Record<string, DataFormat>> = {
  yaml: 'unsafe-yaml',
  yml: 'unsafe-yaml',
  eyaml: 'unsafe-yaml',
  json: 'json',
  hocon: 'hocon',
};

const formatOf = (file: string): DataFormat | undefined => FORMATS[file.slice(file.lastIndexOf('.') + 1)];

/** Undefined for a file that cannot be parsed. */
function entriesOf(tree: SourceTree, file: string, format: DataFormat): PuppetHash | undefined {
  try {
    return readDataFile(tree, file, format).entries;
  } catch (error) {
    if (error instanceof HieraError) return undefined;
    throw error;
  }
}

/** Names, or patterns that start with `^`. */
function convertedKeys(entries: PuppetHash | undefined): string[] {
  const options = entries?.get('lookup_options');
  if (!isHash(options)) return [];
  return options
    .entries()
    .filter(([, each]) => isHash(each) && rubyToS(each.get('convert_to') ?? null).includes('Sensitive'))
    .map(([key]) => rubyToS(key));
}

const isSensitiveType = (node: SyntaxNode): boolean => node.kind === 'type-name' && node.name === 'Sensitive';

/** The keys that a manifest may wrap: strings on the way to `Sensitive(...)`, and class parameters likewise. */
function wrappedKeys(program: Program): string[] {
  const wrapped = new Set<SyntaxNode>();
  const assigned: [string, SyntaxNode][] = [];
  walk(program, (node) => {
    if (node.kind === 'call' && isSensitiveType(node.callee)) wrapped.add(node);
    if (node.kind === 'method-call' && isSensitiveType(node.receiver)) wrapped.add(node);
    if (node.kind === 'assignment' && node.target.kind === 'variable')
      assigned.push([node.target.name, node.value]);
  });
  const classes = program.definitions.filter((definition) => definition.kind === 'class');
  const parameters = classes.flatMap(({ name, parameters }) =>
    parameters.map((parameter) => ({ owner: name, parameter })),
  );
  const variables = new Set<string>();
  for (const {
    parameter: { name, type, defaultValue },
  } of parameters) {
    if (defaultValue) assigned.push([name.text, defaultValue]);
    if (type) walk(type, (node) => void (isSensitiveType(node) && variables.add(name.text)));
  }
  const keys: string[] = [];
  for (const root of wrapped) {
    walk(root, (node) => {
      if (node.kind === 'string') keys.push(node.value.replace(/\..*/s, ''));
      if (node.kind !== 'variable') return;
      variables.add(node.name);
      keys.push(node.name.replace(/^::/, ''));
      for (const [name, value] of assigned) if (name === node.name) wrapped.add(value);
    });
  }
  const secret = parameters.filter(({ parameter }) => variables.has(parameter.name.text));
  return [...keys, ...secret.map(({ owner, parameter }) => `${owner}::${parameter.name.text}`)];
}

function secretKeysOf(tree: SourceTree): string[] {
  return filesBelow(tree, '').flatMap((file) => {
    const format = formatOf(file);
    // Only a file that has the word is worth parsing.
    if ((!format && !file.endsWith('.pp')) || !tree.readText(file)?.includes('Sensitive')) return [];
    if (format) return convertedKeys(entriesOf(tree, file, format));
    const parsed = parseFile(tree, file, 'manifest', PUPPET_7_GRAMMAR);
    return parsed ? wrappedKeys(parsed.program) : [];
  });
}

function fits(pattern: PuppetRegexp, key: string): boolean {
  try {
    return pattern.source.startsWith('^') ? !!matchRegex(pattern, key) : pattern.source === key;
  } catch (error) {
    // What a broken pattern was meant to cover cannot be told.
    if (error instanceof PuppetError) return true;
    throw error;
  }
}

/** In any of these versions of a codebase. A key that one version makes secret is so in all. */
export function holdsSecrets(trees: readonly SourceTree[], file: string): boolean {
  const versions = trees.filter((tree) => tree.contentId(file) !== undefined);
  const format = formatOf(file);
  if (!format) return versions.some((tree) => mayHoldSecret(file, tree.readText(file) ?? ''));
  const patterns = [...new Set(trees.flatMap(secretKeysOf))].map((key) => new PuppetRegexp(key));
  return versions.some((tree) => {
    const keys = entriesOf(tree, file, format)?.keys().map(rubyToS);
    return keys ? keys.some((key) => patterns.some((pattern) => fits(pattern, key))) : true;
  });
}
