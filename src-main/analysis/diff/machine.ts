/** What one catalog leaves on a machine, as far as it decides whether the next catalog has work to do. */
import { refOf, type CatalogResource } from '../../../src-shared/catalog';
import { once } from '../../../src-shared/once';
import { ignorerOf } from '../../agent';
import { managedName } from './pairing';
import { depthOf, type Served, type ServedFile } from './served-files';
import { textParameter, type Side } from './side';

export const isOn = (resource: CatalogResource | undefined, name: string): boolean =>
  ['true', 'yes', 'inf'].includes(String(resource?.parameters?.[name]));

export const isOff = (resource: CatalogResource | undefined, name: string): boolean =>
  ['false', 'no'].includes(String(resource?.parameters?.[name]));

export const isAbsent = (resource: CatalogResource): boolean =>
  ['absent', 'purged'].includes(textParameter(resource, 'ensure') ?? '');

export const isFile = ({ type }: CatalogResource): boolean => type === 'File' || type === 'Concat_file';

const identityOf = (resource: CatalogResource): string =>
  refOf({ type: isFile(resource) ? 'File' : resource.type, title: managedName(resource) });

/** How a folder manages a path below it that has no resource of its own. */
export interface Cover {
  folder: CatalogResource;
  /** What its source has under that name. */
  served?: ServedFile;
  /** It also manages what it finds on the machine, and not only what it fetches. */
  looksAround: boolean;
}

export class Machine {
  private readonly byIdentity = once(
    () => new Map(this.side.catalog?.resources.map((resource) => [identityOf(resource), resource])),
  );

  constructor(private readonly side: Side) {}

  /** Whether any resource manages the same thing. */
  manages(resource: CatalogResource): boolean {
    return this.byIdentity().has(identityOf(resource));
  }

  fileAt(path: string): CatalogResource | undefined {
    return this.byIdentity().get(refOf({ type: 'File', title: path }));
  }

  served(resource: CatalogResource): Served | undefined {
    return this.side.code?.served.behind(resource);
  }

  /** Only the nearest managed folder counts. */
  coverOf(path: string): Cover | undefined {
    const names = path.split('/');
    for (let length = names.length - 1; length > 0; length--) {
      const folder = this.fileAt(names.slice(0, length).join('/'));
      if (!folder) continue;
      const below = names.slice(length);
      const isReached = below.length <= depthOf(folder) && !below.some(ignorerOf(folder.parameters?.ignore));
      if (!isReached || isOn(folder, 'noop')) return undefined;
      return {
        folder,
        served: this.served(folder)?.get(below.join('/')),
        looksAround: isOn(folder, 'recurse'),
      };
    }
    return undefined;
  }

  /** What removes a thing that has no resource of its own. */
  purgerOf(resource: CatalogResource): CatalogResource | undefined {
    if (!isFile(resource)) {
      const sweeper = this.byIdentity().get(`Resources[${resource.type.toLowerCase()}]`);
      return isOn(sweeper, 'purge') && !isOn(sweeper, 'noop') ? sweeper : undefined;
    }
    const cover = this.coverOf(managedName(resource));
    if (!cover?.looksAround || cover.served || !isOn(cover.folder, 'purge')) return undefined;
    const isRemovable = textParameter(resource, 'ensure') !== 'directory' || isOn(cover.folder, 'force');
    return isRemovable ? cover.folder : undefined;
  }
}
