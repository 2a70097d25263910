import { type Span, textOf } from '../language';
import { isArray, isHash, isNumeric, PuppetHash, typeNameOf, type Value } from '../values';
import { NotFound, type BackendContext } from './backend-context';
import type { Backend, Level } from './config';
import { readDataFile, type DataFile, type DataFormat } from './data-file';
import { HieraError, placing } from './error';
import { revealSecrets } from './eyaml';
import type { Caller, HieraHost, OpenQuestion } from './host';
import { bury, type Key } from './key';
import type { Location } from './locations';
import type { Search } from './search';

/** One location of one level, with the backend that reads it. */
export interface Source {
  readonly level: Level;
  readonly location: Location | undefined;
  find(key: Key, search: Search): Found | undefined;
  /** The value as written, where that can be had without running anything. */
  peek?(key: Key, search: Search): Found | undefined;
  /** Stands for data that cannot be seen, and has no stub. */
  readonly unseen?: boolean;
  /** Of its file, once that has been read. */
  keys?(): Value[];
}

export interface Found {
  readonly value: Value;
  readonly span: Span | undefined;
}

/** What sources need from the Hiera that they belong to. */
export interface SourceServices {
  readonly host: HieraHost;
  readonly yamlFormat: DataFormat;
  interpolate(value: Value, search: Search, span: Span | undefined): Value;
}

export interface SourcePlace {
  readonly level: Level;
  readonly location: Location | undefined;
  /** With their variables filled in. */
  readonly options: PuppetHash;
  readonly moduleName: string | undefined;
}

const FILE_BACKENDS = new Map<string, DataFormat>([
  ['data_hash yaml_data', 'yaml'],
  ['data_hash json_data', 'json'],
  ['data_hash hocon_data', 'hocon'],
  ['lookup_key eyaml_lookup_key', 'yaml'],
]);

/** Undefined for a backend that is a module's function. */
export const formatOf = ({ kind, name }: Backend): DataFormat | undefined =>
  FILE_BACKENDS.get(`${kind} ${name}`);

export function createSource(services: SourceServices, place: SourcePlace): Source {
  const format = formatOf(place.level.backend);
  if (!format) return new FunctionSource(services, place);
  return new FileSource(services, place, format === 'yaml' ? services.yamlFormat : format);
}

/** Stands for data that cannot be seen offline. The user's stub for it, a hash of keys, is its content. */
export function unknownSource(level: Level, caller: Caller, question: OpenQuestion): Source {
  const stub = caller.unknown(question, null);
  function find({ root }: Key): Found | undefined {
    const value = isHash(stub) ? stub.get(root) : undefined;
    return value === undefined ? undefined : { value, span: level.span };
  }
  return { level, location: undefined, unseen: !isHash(stub), find };
}

function loadFile(
  { tree, strict }: Pick<HieraHost, 'tree' | 'strict'>,
  caller: Pick<Caller, 'warn'>,
  path: string,
  format: DataFormat,
): DataFile {
  const file = readDataFile(tree, path, format);
  const { value, repeatedKeys, ignored } = file.document;
  const isYaml = format.endsWith('yaml');
  if (!isHash(value) && !(isYaml && (value === null || value === false))) {
    const message = `${path} does not contain a valid hash of keys, but a value of type ${typeNameOf(value)}`;
    const span = { source: file.source, start: 0, end: 0 };
    if (strict || !isYaml) throw new HieraError('data-not-a-hash', message, span);
    caller.warn('data-not-a-hash', `${message}, so Hiera skips it`, span);
  }
  if (ignored) {
    const cause = file.source.text.startsWith('\ufeff')
      ? 'the file starts with a byte order mark'
      : 'this line is indented less than the first';
    caller.warn('ignored-data', `Puppet reads no further than this, because ${cause}`, ignored);
  }
  for (const { key, earlier, later } of repeatedKeys) {
    const message = `'${key}' is set again on line ${later.source.lineAt(later.start)}, so this value is never used`;
    caller.warn('repeated-data-key', message, earlier);
  }
  return file;
}

function hasOddKey(value: Value): boolean {
  if (isArray(value)) return value.some(hasOddKey);
  return (
    isHash(value) &&
    value.entries().some(([key, item]) => (typeof key !== 'string' && !isNumeric(key)) || hasOddKey(item))
  );
}

/** Why looking this key up in this file fails. */
function faultOfKey(
  { symbols, entries, document }: DataFile,
  format: DataFormat,
  key: string,
): HieraError | undefined {
  const symbol = symbols.get(key);
  if (symbol) {
    const isSymbol = format === 'yaml' || textOf(symbol).startsWith(':');
    const fault = isSymbol
      ? 'starts with a colon, so YAML reads it as a Ruby symbol'
      : 'is read by YAML as a Ruby date or object, which Puppet refuses';
    const message = `The value of '${key}' ${fault}; put it in quotes`;
    return new HieraError('data-symbol', message, symbol);
  }
  const isSafeYaml = format === 'yaml' || format === 'dated-yaml';
  if (!isSafeYaml || !hasOddKey(entries.get(key) ?? null)) return undefined;
  const message = `The value of '${key}' has a key that is neither a string nor a number; put words such as on, yes and null in quotes`;
  return new HieraError('data-key', message, document.keySpan(entries, key));
}

/** Reads a file as a lookup would, which may throw or warn, and gives the fault of each key that cannot be looked up. */
export function faultsOfKeys(...reading: Parameters<typeof loadFile>): HieraError[] {
  const [, , , format] = reading;
  const file = loadFile(...reading);
  return file.entries
    .keys()
    .flatMap((key) => (typeof key === 'string' && faultOfKey(file, format, key)) || []);
}

class FileSource implements Source {
  readonly level: Level;
  readonly location: Location | undefined;
  private file: DataFile | undefined;

  constructor(
    private readonly services: SourceServices,
    private readonly place: SourcePlace,
    private readonly format: DataFormat,
  ) {
    ({ level: this.level, location: this.location } = place);
  }

  peek({ root }: Key, { caller }: Search): Found | undefined {
    const { entries, document } = (this.file ??= loadFile(
      this.services.host,
      caller,
      this.path(),
      this.format,
    ));
    const value = entries.get(root);
    return value === undefined ? undefined : { value, span: document.keySpan(entries, root) };
  }

  find(key: Key, search: Search): Found | undefined {
    const found = this.peek(key, search);
    if (!found) return undefined;
    const fault = this.file && faultOfKey(this.file, this.format, key.root);
    if (fault) throw fault;
    let { value } = found;
    if (this.level.backend.kind === 'lookup_key') {
      const secret = { key: key.root, file: this.path(), options: this.place.options };
      value = revealSecrets(this.services.host, search.caller, value, secret);
    }
    return {
      ...found,
      value: placing(found.span, () => this.services.interpolate(value, search, found.span)),
    };
  }

  keys(): Value[] {
    return this.file?.entries.keys() ?? [];
  }

  private path(): string {
    const { name, backend, span } = this.level;
    if (this.location?.kind !== 'path') {
      throw new HieraError(
        'hiera-config',
        `The level '${name}' needs a path or glob for ${backend.name} to read`,
        span,
      );
    }
    if (backend.kind === 'data_hash' && this.place.options.size > 0) {
      throw new HieraError(
        'hiera-config',
        `The level '${name}' has options, but ${backend.name} takes none`,
        span,
      );
    }
    return this.location.text;
  }
}

/** A backend written in Ruby or Puppet. */
class FunctionSource implements Source {
  readonly level: Level;
  readonly location: Location | undefined;
  private readonly cache = new PuppetHash();
  private readonly fileData = new Map<string, Value>();
  private readonly answers = new Map<string, Value>();

  constructor(
    private readonly services: SourceServices,
    private readonly place: SourcePlace,
  ) {
    ({ level: this.level, location: this.location } = place);
  }

  find(key: Key, search: Search): Found | undefined {
    const value = placing(this.level.span, () => this.ask(key, search));
    return value === undefined ? undefined : { value, span: this.level.span };
  }

  private ask(key: Key, search: Search): Value | undefined {
    const { kind, name } = this.level.backend;
    if (kind === 'lookup_key') return this.call(key.root, [key.root], search);
    if (kind === 'data_dig') {
      const value = this.call(key.text, [[key.root, ...key.segments]], search);
      return value === undefined ? undefined : bury(key, value);
    }
    const hash = this.call('', [], search);
    if (hash === undefined) return undefined;
    if (!isHash(hash)) {
      throw new HieraError(
        'data-not-a-hash',
        `The data_hash function ${name} gave a value of type ${typeNameOf(hash)}`,
      );
    }
    const value = hash.get(key.root);
    return value === undefined ? undefined : this.services.interpolate(value, search, this.level.span);
  }

  private call(question: string, args: readonly Value[], search: Search): Value | undefined {
    if (this.answers.has(question)) return this.answers.get(question);
    const { kind, name } = this.level.backend;
    const options = new PuppetHash(this.place.options);
    if (this.location?.kind === 'uri') options.set('uri', this.location.text);
    else if (this.location) options.set('path', this.services.host.onServer(this.location.text));
    try {
      const answer =
        kind === 'v4_data_hash'
          ? search.caller.callBackend(name, [], undefined)
          : search.caller.callBackend(name, [...args, options], this.context(search));
      if (answer === undefined)
        throw new HieraError('hiera-config', `Unable to find the ${kind} function '${name}'`);
      this.answers.set(question, answer);
      return answer;
    } catch (thrown) {
      if (thrown instanceof NotFound) return undefined;
      throw thrown;
    }
  }

  private context(search: Search): BackendContext {
    const { services, level } = this;
    const notes = search.attempt?.notes;
    return {
      moduleName: this.place.moduleName,
      cache: this.cache,
      fileData: this.fileData,
      explain: notes && ((text) => notes.push(text)),
      interpolate: (value) => services.interpolate(value, search, level.span),
      readHash: (path, format) => loadFile(services.host, search.caller, path, format).entries,
      readSecret(key, path, options) {
        const value = loadFile(services.host, search.caller, path, 'yaml').entries.get(key);
        if (value === undefined) throw new NotFound();
        return this.interpolate(
          revealSecrets(services.host, search.caller, value, { key, file: path, options }),
        );
      },
    };
  }
}
