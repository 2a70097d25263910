/** Which files of a tree hold secrets, whichever nodes read them. */
import { parseFile } from '../../compiler/loading';
import type { Program, ResourceBody } from '../../language/ast';
import { PUPPET_7_GRAMMAR, walk, type SyntaxNode } from '../../language';
import { filesBelow, type SourceTree } from '../../source';
import { PuppetRegexp, rubyToS } from '../../values';
import { rootOf } from './flow';
import { convertedKeys, fits, formatOf, parsedData } from './in-data';
import { hidesDiff, mayHoldSecret } from './in-source';
import { CONTENTS } from './secrets';
import { isSensitiveType, wrappedBy } from './wrapped-keys';

const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY/;

function hiddenValuesOf({ attributes }: ResourceBody): SyntaxNode[] {
  const named = attributes.filter((each) => each.kind === 'attribute');
  const hides = named.some(
    ({ name, value }) => name.text === 'show_diff' && 'value' in value && hidesDiff(value.value),
  );
  return hides
    ? named.filter(({ name }) => [...CONTENTS, 'source'].includes(name.text)).map(({ value }) => value)
    : [];
}

/** The keys and files that a manifest may make secret: strings on the way to `Sensitive(...)` or to hidden content, and class parameters likewise. */
function namesMadeSecret(program: Program): string[] {
  const wrapped = new Set<SyntaxNode>();
  const assigned: [string, SyntaxNode][] = [];
  walk(program, (node) => {
    if (wrappedBy(node)) wrapped.add(node);
    if (node.kind === 'resource') for (const value of node.bodies.flatMap(hiddenValuesOf)) wrapped.add(value);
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
      if (node.kind === 'string') keys.push(node.value, rootOf(node.value));
      if (node.kind !== 'variable') return;
      variables.add(node.name);
      keys.push(node.name.replace(/^::/, ''));
      for (const [name, value] of assigned) if (name === node.name) wrapped.add(value);
    });
  }
  const secret = parameters.filter(({ parameter }) => variables.has(parameter.name.text));
  return [...keys, ...secret.map(({ owner, parameter }) => `${owner}::${parameter.name.text}`)];
}

function secretNamesOf(tree: SourceTree): string[] {
  return filesBelow(tree, '').flatMap((file) => {
    const format = formatOf(file);
    // Only a file that has one of the words is worth parsing.
    if ((!format && !file.endsWith('.pp')) || !/Sensitive|show_diff/.test(tree.readText(file) ?? ''))
      return [];
    if (format) return convertedKeys(parsedData(tree, file, format)?.entries);
    const parsed = parseFile(tree, file, 'manifest', PUPPET_7_GRAMMAR);
    return parsed ? namesMadeSecret(parsed.program) : [];
  });
}

/** As `source`, `file()` and `template()` name a module's file, or a folder above it. */
function leadsTo(name: string, file: string): boolean {
  const [module, ...rest] = name
    .replace(/^puppet:\/\/[^/]*\/modules\//, '')
    .split('/')
    .filter(Boolean);
  return (
    rest.length > 0 &&
    ['files', 'templates'].some((folder) => `/${file}/`.includes(`/${module}/${folder}/${rest.join('/')}/`))
  );
}

/** In any of these versions of a codebase. A key that one version makes secret is so in all. */
export function holdsSecrets(trees: readonly SourceTree[], file: string): boolean {
  const versions = trees.filter((tree) => tree.contentId(file) !== undefined);
  const format = formatOf(file);
  const texts = versions.map((tree) => tree.readText(file) ?? '');
  if (texts.some((text) => PRIVATE_KEY.test(text) || mayHoldSecret(file, text))) return true;
  if (file.endsWith('.pp')) return false;
  const names = [...new Set(trees.flatMap(secretNamesOf))];
  if (names.some((name) => leadsTo(name, file))) return true;
  if (!format) return false;
  const patterns = names.map((key) => new PuppetRegexp(key));
  return versions.some((tree) => {
    const keys = parsedData(tree, file, format)?.entries.keys().map(rubyToS);
    return keys ? keys.some((key) => patterns.some((pattern) => fits(pattern, key))) : true;
  });
}
