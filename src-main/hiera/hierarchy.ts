import { isHash, type Value } from '../values';
import type { Config, Level } from './config';
import { HieraError, placing } from './error';
import type { Key } from './key';
import { dataFolder, isOutOfReach, locationsOf, type Expander } from './locations';
import { gather, type Strategy } from './merge';
import type { Search } from './search';
import { createSource, unknownSource, type Source, type SourceServices } from './sources';
import type { Attempt, LayerName } from './trace';

/** How one version of Hiera reads variables and fills them into hiera.yaml. */
export interface HierarchyServices extends SourceServices {
  variable(name: string, search: Search): Value | undefined;
  /** `required`: an unset variable is a fault here, in strict mode. */
  expander(
    read: (name: string) => Value | undefined,
    required: boolean,
  ): Expander & { value(value: Value): Value };
  /** Whether a path, once filled in, is worth looking for. */
  acceptsPath?(path: string): boolean;
}

interface Resolved {
  /** The variables that the locations were made from. */
  readonly variables: readonly (readonly [string, Value | undefined])[];
  readonly extraLevels: string;
  readonly levels: readonly (readonly Source[])[];
}

/** The levels of one hiera.yaml, as they stand for one caller. They are worked out again when a variable differs. */
export class Hierarchy {
  private resolved: Resolved | undefined;

  constructor(
    private readonly services: HierarchyServices,
    readonly config: Config,
    private readonly layer: LayerName,
    private readonly moduleName?: string,
  ) {}

  lookup(key: Key, strategy: Strategy, search: Search): Value | undefined {
    const read = (source: Source): Value | undefined => this.read(source, key, search);
    return gather(strategy, this.sources(search), (level) => gather(strategy, level, read));
  }

  /** By level. */
  sources(search: Search): Resolved['levels'] {
    const extra = this.config.version === 3 ? (search.legacyCall?.extraLevels ?? []) : [];
    const extraLevels = extra.join('\n');
    const known = this.resolved;
    const isSame = ([name, value]: Resolved['variables'][number]): boolean =>
      this.services.variable(name, search) === value;
    if (known?.extraLevels === extraLevels && known.variables.every(isSame)) return known.levels;
    const variables = new Map<string, Value | undefined>();
    const read = (name: string): Value | undefined =>
      variables.set(name, this.services.variable(name, search)).get(name);
    const declared = this.layer === 'module-default' ? (this.config.defaultLevels ?? []) : this.config.levels;
    const levels = declared.map((level) =>
      placing(level.span, () => this.resolve(withExtraPaths(level, extra), read, search)),
    );
    this.resolved = { variables: [...variables], extraLevels, levels };
    return levels;
  }

  read(source: Source, key: Key, search: Search): Value | undefined {
    const attempt = search.trace && this.attemptAt(source, search);
    if (source.location?.exists === false) return undefined;
    const found = source.find(key, attempt ? { ...search, attempt } : search);
    if (!found) return undefined;
    if (attempt) Object.assign(attempt, found, { outcome: 'found' });
    search.contributions.push({ key: key.root, level: source.level.name, span: found.span });
    return found.value;
  }

  /** Those of the last search. */
  lastSources(): Source[] {
    return this.resolved?.levels.flat() ?? [];
  }

  /** Adds to the trace the places that the search did not get to, with the values that they hold. */
  traceRemainder(key: Key, search: Search): void {
    const tried = search.trace?.attempts.filter(({ layer }) => layer === this.layer).length ?? 0;
    for (const source of this.sources(search).flat().slice(tried)) {
      const attempt = this.attemptAt(source, search);
      if (attempt.outcome === 'no-file') continue;
      attempt.outcome = 'not-reached';
      try {
        const found = source.peek?.(key, search);
        if (found) Object.assign(attempt, found, { outcome: 'shadowed' });
      } catch (error) {
        if (!(error instanceof HieraError)) throw error;
        attempt.notes.push(error.message);
      }
    }
  }

  private attemptAt({ level, location }: Source, { trace }: Search): Attempt {
    const attempt: Attempt = {
      layer: this.layer,
      level: level.name,
      template: location?.template,
      location: location?.text,
      outcome: location?.exists === false ? 'no-file' : 'no-key',
      notes: [],
    };
    trace?.attempts.push(attempt);
    return attempt;
  }

  private resolve(level: Level, read: (name: string) => Value | undefined, { caller }: Search): Source[] {
    const { services, config, moduleName } = this;
    if (level.backend.kind === 'hiera3_backend') {
      const key = `Hiera backend ${level.backend.name}`;
      const message = `The ${key} is a plug-in for Hiera 3 or older, which Catwalk does not run`;
      return [unknownSource(level, caller, { kind: 'module', key, message })];
    }
    const required = services.expander(read, true);
    const datadir = required.text(level.datadir);
    const folder = dataFolder(services.host, config, datadir);
    if (level.locations && level.locations.kind !== 'uris' && isOutOfReach(services.host, datadir, folder)) {
      const message = `Hiera reads ${datadir}, which is outside the codebase`;
      return [
        unknownSource(level, caller, { kind: 'server-file', key: `Hiera data in ${datadir}`, message }),
      ];
    }
    const expand = config.version === 5 ? services.expander(read, false) : required;
    const options = required.value(level.options);
    const locations = locationsOf(services.host, this.worthwhile(level, expand), folder, expand) ?? [
      undefined,
    ];
    return locations.map((location) =>
      createSource(services, {
        level,
        location,
        moduleName,
        options: isHash(options) ? options : level.options,
      }),
    );
  }

  private worthwhile(level: Level, expand: Expander): Level {
    const { services } = this;
    if (!services.acceptsPath || !level.locations) return level;
    const templates = level.locations.templates.filter((template) =>
      services.acceptsPath?.(expand.text(template)),
    );
    return { ...level, locations: { ...level.locations, templates } };
  }
}

function withExtraPaths(level: Level, extra: readonly string[]): Level {
  if (extra.length === 0 || !level.locations) return level;
  return { ...level, locations: { kind: 'paths', templates: [...extra, ...level.locations.templates] } };
}
