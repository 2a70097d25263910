/** Whether the agent would touch a file on a machine that matches the old catalog. Where that is not known, it would. */
import type { CatalogResource } from '../../../src-shared/catalog';
import { writeJson } from '../../../src-shared/json';
import { isAbsent, isOff, isOn, type Machine } from './machine';
import { managedName } from './pairing';
import { depthOf, servedId, servedText, type ServedFile } from './served-files';
import { listOf, textParameter, type Sides } from './side';
import { sameValue } from './values';

const ATTRIBUTES = ['owner', 'group', 'mode', 'selrange', 'selrole', 'seltype', 'seluser'];

/** What the old catalog put at a path. */
interface Earlier {
  /** The path's own resource, or the folder that fetched it. */
  manager: CatalogResource;
  served?: ServedFile;
  content?: string;
}

function attributeOf({ parameters = {} }: CatalogResource, name: string): string | undefined {
  const value = parameters[name];
  if (name === 'mode' && typeof value === 'string' && /^\d+$/.test(value)) return value.padStart(4, '0');
  return value === undefined ? undefined : writeJson(value);
}

/** An attribute that is no longer given stays as it is. */
const setsAttributes = (from: CatalogResource | undefined, to: CatalogResource): boolean =>
  ATTRIBUTES.some((name) => ![undefined, from && attributeOf(from, name)].includes(attributeOf(to, name)));

const replaces = (resource: CatalogResource): boolean => !isOff(resource, 'replace');

export class FileEvents {
  constructor(private readonly machines: Sides<Machine>) {}

  /** For a File that the new catalog has. */
  touches(from: CatalogResource | undefined, to: CatalogResource): boolean {
    const isKnown = from !== undefined && !isOn(from, 'noop') && managedName(from) === managedName(to);
    if (isAbsent(to))
      return isKnown ? !isAbsent(from) : from !== undefined || !this.machines.from.purgerOf(to);
    if (!isKnown || isAbsent(from)) return !this.takesOver(to);
    return (
      this.changesKind(from, to) ||
      setsAttributes(from, to) ||
      this.rewrites(from, to) ||
      this.fetches(to) ||
      this.reachesFurther(from, to)
    );
  }

  /** The folder that acts on a file which the new catalog has let go. */
  heirOf(from: CatalogResource): CatalogResource | undefined {
    const path = managedName(from);
    const cover = this.machines.to.coverOf(path);
    if (!cover || this.machines.to.manages(from)) return undefined;
    const { folder, served, looksAround } = cover;
    if (served) return this.puts(folder, served, this.earlierAt(path)) ? folder : undefined;
    if (!looksAround || (isAbsent(from) && !isOn(from, 'noop'))) return undefined;
    // Puppet reports a change even for a folder that it refuses to purge.
    return isOn(folder, 'purge') || setsAttributes(from, folder) ? folder : undefined;
  }

  private changesKind(from: CatalogResource, to: CatalogResource): boolean {
    const kindOf = (resource: CatalogResource, machine: Machine): string | undefined => {
      const ensure = textParameter(resource, 'ensure');
      if (ensure !== undefined && ensure !== 'present') return ensure;
      if (resource.parameters?.content !== undefined) return 'file';
      return machine.served(resource)?.get('')?.kind;
    };
    const retargets =
      to.parameters?.target !== undefined && !sameValue(from.parameters?.target, to.parameters.target);
    return (
      (retargets && replaces(to)) ||
      ![undefined, kindOf(from, this.machines.from)].includes(kindOf(to, this.machines.to))
    );
  }

  /** Content that is given, or whose source is not at hand. */
  private rewrites(from: CatalogResource, to: CatalogResource): boolean {
    const { content, source } = to.parameters ?? {};
    if (!replaces(to) || (content ?? source) === undefined || this.machines.to.served(to)?.size) return false;
    if (!replaces(from)) return true;
    if (typeof content === 'string') return content !== textOf(this.earlierAt(managedName(from)));
    return ['content', 'source', 'checksum_value'].some(
      (name) => !sameValue(from.parameters?.[name], to.parameters?.[name]),
    );
  }

  /** What has come to its source, is different there, or has left it. */
  private fetches(to: CatalogResource): boolean {
    const { from: before, to: after } = this.machines;
    const root = managedName(to);
    const pathOf = (inner: string): string => (inner ? `${root}/${inner}` : root);
    const isOwn = (inner: string): boolean =>
      inner === '' || (!after.fileAt(pathOf(inner)) && after.coverOf(pathOf(inner))?.folder === to);
    const served = after.served(to) ?? new Map<string, ServedFile>();
    for (const [inner, file] of served)
      if (isOwn(inner) && this.puts(to, file, this.earlierAt(pathOf(inner)))) return true;
    const from = before.fileAt(root);
    const earlier = [...((from && before.served(from)?.keys()) ?? [])];
    return (
      isOn(to, 'purge') &&
      isOn(to, 'recurse') &&
      earlier.some(
        (inner) => inner !== '' && !served.has(inner) && isOwn(inner) && this.earlierAt(pathOf(inner)),
      )
    );
  }

  private puts(manager: CatalogResource, file: ServedFile, earlier: Earlier | undefined): boolean {
    if (!earlier || setsAttributes(earlier.manager, manager)) return true;
    if (file.isExecutable !== undefined && file.isExecutable !== earlier.served?.isExecutable) return true;
    if (file.kind === 'directory' || !replaces(manager)) return false;
    // A file that was never replaced may hold anything by now.
    if (!replaces(earlier.manager)) return true;
    return earlier.served
      ? servedId(earlier.served) !== servedId(file)
      : earlier.content === undefined || earlier.content !== servedText(file);
  }

  /** A new resource for a file that a folder used to fetch has nothing to do if it asks for the same. */
  private takesOver(to: CatalogResource): boolean {
    const earlier = this.earlierAt(managedName(to));
    if (!earlier?.served || earlier.served.kind !== 'file' || setsAttributes(earlier.manager, to))
      return false;
    if (!['file', 'present', undefined].includes(textParameter(to, 'ensure'))) return false;
    const file = this.machines.to.served(to)?.get('');
    if (file) return !this.puts(to, file, earlier);
    const { content, source } = to.parameters ?? {};
    if (!replaces(to) || (content ?? source) === undefined) return true;
    return replaces(earlier.manager) && content === textOf(earlier);
  }

  /** It comes to purge, or to set attributes on, what no catalog has managed. */
  private reachesFurther(from: CatalogResource, to: CatalogResource): boolean {
    if (!isOn(to, 'recurse')) return false;
    const stillIgnored = listOf(to.parameters?.ignore);
    const seesMore =
      !isOn(from, 'recurse') ||
      depthOf(to) > depthOf(from) ||
      listOf(from.parameters?.ignore).some((pattern) => !stillIgnored.includes(pattern));
    if (!isOn(to, 'purge')) return seesMore && setsAttributes(undefined, to);
    return seesMore || !isOn(from, 'purge') || (isOn(to, 'force') && !isOn(from, 'force'));
  }

  private earlierAt(path: string): Earlier | undefined {
    const { from } = this.machines;
    const own = from.fileAt(path);
    if (own) {
      if (isAbsent(own) || isOn(own, 'noop')) return undefined;
      return { manager: own, served: from.served(own)?.get(''), content: textParameter(own, 'content') };
    }
    const cover = from.coverOf(path);
    return cover?.served && { manager: cover.folder, served: cover.served };
  }
}

const textOf = (earlier: Earlier | undefined): string | undefined =>
  earlier?.served ? servedText(earlier.served) : earlier?.content;
