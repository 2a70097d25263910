/** Which files of a tree hold secrets, whichever nodes read them. */
import { parseFile } from '../../compiler/loading';
import type { Parameter, Program } from '../../language/ast';
import { PUPPET_7_GRAMMAR } from '../../language';
import { filesBelow, type SourceTree } from '../../source';
import { PuppetRegexp, rubyToS } from '../../values';
import { rootOf } from './flow';
import { hidingPlacesIn, isSensitiveType, syntaxBehind, variablesAmong } from './hiding-code';
import { convertedKeys, fits, formatOf, parsedData } from './in-data';
import { mayHoldSecret } from './in-source';

const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY/;

/** The keys and files that a manifest may make secret: strings on the way to `Sensitive(...)` or to hidden content, and class parameters likewise. */
function namesMadeSecret(program: Program): string[] {
  const behind = syntaxBehind(hidingPlacesIn(program), program);
  const variables = variablesAmong(behind);
  const isSecret = ({ name, type }: Parameter): boolean =>
    variables.has(name.text) || (type !== undefined && syntaxBehind([type], type).some(isSensitiveType));
  return [
    ...behind.flatMap((node) => (node.kind === 'string' ? [node.value, rootOf(node.value)] : [])),
    ...[...variables].map((name) => name.replace(/^::/, '')),
    ...program.definitions.flatMap((definition) =>
      definition.kind === 'class'
        ? definition.parameters.filter(isSecret).map(({ name }) => `${definition.name}::${name.text}`)
        : [],
    ),
  ];
}

function secretNamesOf(tree: SourceTree): string[] {
  return filesBelow(tree, '').flatMap((file) => {
    const format = formatOf(file);
    // Only a file that has one of the words is worth parsing.
    if ((!format && !file.endsWith('.pp')) || !/Sensitive|show_diff|secret/.test(tree.readText(file) ?? ''))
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
