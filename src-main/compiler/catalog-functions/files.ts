import { bytesOfString } from '../../source';
import { Binary, PuppetError, puppetLiteral, rubyToS, type Value } from '../../values';
import { flatten } from '../catalog/references';
import type { CallContext } from '../context';
import { builtin, contextual } from '../functions/declare';
import { onServer } from '../loading/server-paths';
import { type Folder, isOnServerOnly, missingFile, readFileText, unknownServerFile } from './module-files';

/** The usual last resort of `file()`, for an empty text. */
const NULL_DEVICE = '/dev/null';

function readFirst(call: CallContext, ...names: string[]): string {
  let fromServer: string | undefined;
  for (const name of names) {
    if (name === NULL_DEVICE) return '';
    const path = call.code.findFile('files', name);
    if (path !== undefined) return readFileText(call, path, 'content');
    if (!isOnServerOnly(call, name)) continue;
    // Without a stub, a later choice that is at hand makes a better stand-in than a placeholder.
    const text = unknownServerFile(call, name);
    if (Object.hasOwn(call.settings.stubs, `file ${name}`)) return text;
    fromServer ??= text;
  }
  if (fromServer === undefined) throw missingFile(call, 'files', names);
  return fromServer;
}

function readBinary(call: CallContext, name: string): Binary {
  const path = call.code.findFile('files', name);
  const bytes = path === undefined ? undefined : call.tree.readBytes(path);
  if (path === undefined || !bytes) return new Binary(bytesOfString(readFirst(call, name)));
  call.origins.add({ origin: 'file', role: 'content', file: path });
  return new Binary(bytes);
}

const findFirst =
  (folder: Folder) =>
  (call: CallContext, ...names: Value[]): Value => {
    for (const name of flatten(names).map(rubyToS)) {
      const path = call.code.findFile(folder, name);
      if (path !== undefined) return onServer(call.settings, path);
      if (!isOnServerOnly(call, name)) continue;
      const message = `Whether ${name} exists can only be known on the Puppet server. It is taken to be absent.`;
      if (call.unknown({ kind: 'server-file', key: `exists ${name}`, message }, false)) return name;
    }
    return null;
  };

function moduleDirectory({ modules, settings }: CallContext, ...names: Value[]): Value {
  const [module] = flatten(names).flatMap((name) => modules.load(rubyToS(name)) ?? []);
  return module ? onServer(settings, module.path) : null;
}

function generate(call: CallContext, command: string, ...args: Value[]): Value {
  if (!/^\/[-/\w.+]*$/.test(command) || command.includes('..')) {
    throw new PuppetError(
      'bad-arguments',
      "'generate' expects an absolute path of letters, digits and / - _ . + with no '..'.",
    );
  }
  const key = `generate(${[command, ...args].map(puppetLiteral).join(', ')})`;
  const message = `generate() would run ${command} on the Puppet server. Catwalk runs nothing.`;
  return call.unknown({ kind: 'command', key, message }, `<unknown: the output of ${command}>`);
}

const NAMES = '(Variant[String, Array[String]] *$names) >> Optional[String]';

export const FILE_FUNCTIONS = [
  builtin(
    'file',
    "The text of the first of these files that exists, each given as 'module/name' or an absolute path.",
    [contextual('(String $name, String *$fallbacks) >> String', readFirst)],
  ),
  builtin('binary_file', "The bytes of a module's file.", [
    contextual('(String $name) >> Binary', readBinary),
  ]),
  builtin('find_file', 'The absolute path of the first of these files that exists, or undef.', [
    contextual(NAMES, findFirst('files')),
  ]),
  builtin('find_template', 'The absolute path of the first of these templates that exists, or undef.', [
    contextual(NAMES, findFirst('templates')),
  ]),
  builtin('module_directory', 'The absolute path of the first of these modules that exists, or undef.', [
    contextual(NAMES, moduleDirectory),
  ]),
  builtin(
    'generate',
    'The output of a command run on the server. Catwalk gives a placeholder or your stub.',
    [contextual('(String $command, Any *$arguments) >> String', generate)],
  ),
];
