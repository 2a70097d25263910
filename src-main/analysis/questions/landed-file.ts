/** A file's bytes as the agent would write them. */
import type { CatalogResource } from '../../../src-shared/catalog';
import { uniqueBy } from '../../../src-shared/collections';
import type { Place } from '../../../src-shared/diagnostic';
import { FailureError } from '../../../src-shared/failure';
import { REDACTED } from '../../../src-shared/json';
import type { LandedFile, Piece } from '../../../src-shared/questions/landed-file';
import { listOf } from '../../../src-shared/wording';
import { osFamilyOf } from '../../agent';
import { valueOf, type Assignment, type Resource } from '../../compiler/model';
import { flatten } from '../../hiera';
import { bytesOfString, invalidByteAt, stringOfBytes, type SourceTree } from '../../source';
import { Binary, Deferred, Sensitive, type Value } from '../../values';
import type { Analysis } from '../analyse';
import { asJoined, isPlainText } from '../diff/concat';
import { managedName } from '../diff/pairing';
import { textParameter } from '../diff/side';
import { declaredAt, lineage } from '../explain/chain';
import { originsOf } from '../explain/sources';
import { at } from '../explain/wording';
import { maskOf } from '../secrets/mask';
import { secretsOf } from '../secrets/secrets';
import { asDeclared, nodeNamed } from './find';
import { lineOrigins, linesOf, type Rendered } from './line-origins';
import { editorsOf, isMachinePath, managerOf } from './paths';
import { servedTo, WrittenCatalog } from './written';

/** Ends the reading of a file whose bytes are not in the catalog. Its message says why. */
class Unknowable extends Error {}

/** Unmasked. `from` is the served file, if it is one. */
interface Content {
  text: string;
  from?: string;
}

const unwrapped = (value: Value): Value => (value instanceof Sensitive ? value.value : value);

/** A fragment is declared inside the concat module, which is not where anyone would look. */
export function placeOfPiece(resource: Resource): Place {
  const [, wrapper] = lineage(resource);
  return declaredAt(wrapper && ['Concat::Fragment', 'Concat'].includes(wrapper.type) ? wrapper : resource);
}

/** The assignment that a define only passed on. */
function firstGiven(content: Assignment): Assignment {
  const alike = originsOf([content]).filter(
    (each) => each.origin === 'assignment' && each.value === content.value,
  );
  return (alike.at(-1) as Assignment | undefined) ?? content;
}

class FileReader {
  private readonly catalog: WrittenCatalog;

  constructor(
    private readonly analysis: Analysis,
    private readonly tree: SourceTree,
    private readonly showSensitive: boolean,
  ) {
    this.catalog = new WrittenCatalog(analysis);
  }

  written(resource: Resource): CatalogResource {
    const written = this.catalog.written(resource);
    if (written) return written;
    throw new Unknowable(`${resource.ref} is not in the catalog.`);
  }

  piecesOf(resource: Resource, below: string): Piece[] {
    const file = this.written(resource);
    const ensure = textParameter(file, 'ensure') ?? 'file';
    if (['absent', 'false'].includes(ensure)) throw new Unknowable('The agent removes it.');
    if (resource.type === 'Concat_file') return this.assembled(resource, file);
    if (resource.type !== 'File') throw new Unknowable(`${resource.ref} makes it on the machine.`);
    const target = isMachinePath(ensure) ? ensure : textParameter(file, 'target');
    if (target !== undefined) throw new Unknowable(`It is a link to ${target}.`);
    if (ensure === 'directory' && below === '') throw new Unknowable('It is a folder.');
    return [this.piece(resource, this.contentOf(resource, below))];
  }

  private assembled(resource: Resource, file: CatalogResource): Piece[] {
    if (!isPlainText(file))
      throw new Unknowable(
        `The agent merges its fragments as ${textParameter(file, 'format')}, and writes that anew.`,
      );
    const lineEnd = osFamilyOf(this.analysis.compilation)?.toLowerCase() === 'windows' ? '\r\n' : '\n';
    return this.catalog.fragmentsOf(resource).map((fragment) => {
      const content = this.contentOf(fragment, '');
      return this.piece(fragment, { ...content, text: asJoined(file, content.text, lineEnd) });
    });
  }

  private contentOf(resource: Resource, below: string): Content {
    const content = unwrapped(valueOf(resource, 'content'));
    if (typeof content === 'string') return { text: content };
    if (content instanceof Binary) return { text: stringOfBytes(content.bytes) };
    if (content instanceof Deferred)
      throw new Unknowable(`The agent works out the content of ${resource.ref}, by calling ${content.name}.`);
    if (content !== null) throw new Unknowable(`The content of ${resource.ref} is not text.`);
    return this.servedFor(resource, below);
  }

  private servedFor(resource: Resource, below: string): Content {
    const sources = flatten(unwrapped(valueOf(resource, 'source'))).filter(
      (each) => typeof each === 'string',
    );
    if (sources.length === 0) throw new Unknowable(`${resource.ref} does not manage its content.`);
    const served = servedTo(this.analysis, this.tree);
    const written = this.written(resource);
    // The first that exists is used, and only the machine knows whether one of its own does.
    const foreign = sources.findIndex((source) => !source.startsWith('puppet:'));
    const known = foreign < 0 ? sources : sources.slice(0, foreign);
    const file = served
      .behind({ ...written, parameters: { ...written.parameters, source: known } })
      .get(below);
    if (file?.kind === 'directory') throw new Unknowable('It is a folder.');
    if (file?.kind === 'link') throw new Unknowable(`It is a link to ${file.target}.`);
    const text = file && this.tree.readText(file.path);
    if (file && text !== undefined) return { text, from: file.path };
    const elsewhere = maskOf(this.analysis.compilation).hide(
      sources[foreign] ?? '',
      this.secretsIn(resource, 'source'),
    );
    if (elsewhere) throw new Unknowable(`The agent fetches ${resource.ref} from ${elsewhere}.`);
    throw new Unknowable(
      `The codebase has nothing ${below ? `named ${below} ` : ''}at the source of ${resource.ref}.`,
    );
  }

  private secretsIn(resource: Resource, parameter: string): readonly string[] {
    return this.showSensitive ? [] : secretsOf(this.analysis.compilation).inParameter(resource, parameter);
  }

  private isWhollySecret(resource: Resource): boolean {
    const secrets = secretsOf(this.analysis.compilation);
    return (
      valueOf(resource, 'content') instanceof Sensitive ||
      secrets.hidingDiffs.has(resource) ||
      secrets.hidesSource(flatten(valueOf(resource, 'source')))
    );
  }

  private masked(resource: Resource, text: string): string {
    if (this.showSensitive) return text;
    const secrets = valueOf(resource, 'content') === null ? [] : this.secretsIn(resource, 'content');
    // A secret among bytes is known by their Base64, which is not what is shown here.
    const isOpaque = secrets.length > 0 && valueOf(resource, 'content') instanceof Binary;
    if (isOpaque || this.isWhollySecret(resource)) return REDACTED + (text.endsWith('\n') ? '\n' : '');
    const mask = maskOf(this.analysis.compilation);
    return mask.inValue(mask.hide(text, secrets));
  }

  private piece(resource: Resource, content: Content): Piece {
    const shown = this.masked(resource, content.text);
    const isBinary = shown.includes('\0');
    const text = isBinary ? '' : shown;
    return {
      resource: resource.ref,
      declaredAt: placeOfPiece(resource),
      text,
      ...((isBinary || invalidByteAt(shown) !== undefined) && {
        bytes: bytesOfString(shown).toString('base64'),
      }),
      lines: this.placesOf(resource, text, content),
      ...(shown !== content.text && { masked: true }),
    };
  }

  private placesOf(resource: Resource, text: string, { from }: Content): Place[] {
    if (from !== undefined) return linesOf(text).map((_, index) => ({ file: from, line: index + 1 }));
    const content = resource.parameters.get('content');
    if (!content) return [];
    const files = originsOf([content]).flatMap((origin) => (origin.origin === 'file' ? origin.file : []));
    const own = this.analysis.compilation.history.renderings.filter(({ file }) => files.includes(file));
    const renderings = own.flatMap(({ file, output }): Rendered[] => {
      const plain = unwrapped(output);
      if (typeof plain !== 'string') return [];
      return [{ file, template: this.tree.readText(file) ?? '', output: this.masked(resource, plain) }];
    });
    const given = firstGiven(content);
    const data =
      given.cause === 'data' ? originsOf([given]).find((each) => each.origin === 'data') : undefined;
    const { file, line } = data ?? (given.span ? at(given.span) : placeOfPiece(resource));
    return lineOrigins(
      text,
      uniqueBy(renderings, ({ output }) => output),
      { file, line },
    );
  }
}

/** `wanted` is a path or a reference. Fails with `no-such-resource`. */
export function landedFile(
  analysis: Analysis,
  tree: SourceTree,
  wanted: string,
  showSensitive: boolean,
): Omit<LandedFile, 'node' | 'basis'> {
  const name = asDeclared(wanted, analysis);
  const node = nodeNamed(wanted, analysis);
  const resource =
    node.type === 'Concat'
      ? (analysis.graph.find('Concat_file', node.title) ?? node).resource
      : node.resource;
  if (!isMachinePath(name) && node.type !== 'File' && resource.type !== 'Concat_file')
    throw new FailureError('no-such-resource', `${node.ref} is not a file.`);
  const reader = new FileReader(analysis, tree, showSensitive);
  const path = isMachinePath(name) ? name : managedName(reader.written(resource));
  const manager = managerOf(path, analysis);
  const editedBy = editorsOf(path, analysis).map(({ ref }) => ref);
  const replace = valueOf(resource, 'replace');
  const about = {
    path: isMachinePath(wanted) || showSensitive ? path : maskedPath(path, resource, analysis),
    resource: resource.ref,
    editedBy: manager ? editedBy : [],
    ...([false, 'false', 'no'].includes(replace as string) && { keepsExisting: true as const }),
  };
  if (!manager)
    return { ...about, reason: `No resource gives all of it. It is edited by ${listOf(editedBy, 8)}.` };
  try {
    return { ...about, file: { pieces: reader.piecesOf(resource, manager.below) } };
  } catch (error) {
    if (error instanceof Unknowable) return { ...about, reason: error.message };
    throw error;
  }
}

const maskedPath = (path: string, resource: Resource, { compilation }: Analysis): string =>
  maskOf(compilation).hide(path, secretsOf(compilation).inParameter(resource, 'path'));
