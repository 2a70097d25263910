/** What one node gets: all of it, or what one class brings. */
import { refOf, type CatalogResource, type Json } from '../../../../src-shared/catalog';
import { isProfile, isRole } from '../../../../src-shared/code-map';
import { remembered, uniqueBy } from '../../../../src-shared/collections';
import type { Place } from '../../../../src-shared/diagnostic';
import { REDACTED } from '../../../../src-shared/json';
import type { Item, Topic } from '../../../../src-shared/questions/description';
import { isInCatalog, type Declarable, type Resource } from '../../../compiler/model';
import { lineOf } from '../../../language';
import type { Analysis } from '../../analyse';
import { exportedIn, exportRef } from '../../diff/exports';
import { ownNamesOf } from '../../diff/side';
import { escapeRegExp } from '../../diff/values';
import { summaryFor } from '../../editor/documentation';
import { declaredAt, lineage } from '../../explain/chain';
import { readableCatalogOf } from '../../report';
import { rootOf } from '../../secrets/flow';
import { maskOf } from '../../secrets/mask';
import { Dependencies, isOrigin, isResource } from '../dependencies';
import { lookupsOf } from '../lookups';
import { LikelySecrets } from './likely-secrets';
import { brief, clipped, portsIn, statementsOf } from './topics';

export interface ClassNote {
  name: string;
  place: Place;
  summary: string;
}

export interface Inventory {
  /** The class that was asked for, or else the node's roles, or failing those the classes that it is given. */
  heads: ClassNote[];
  items: Item[];
}

/** Their labels are titles, into which anything may be written. The others are names and paths. */
const TITLED: readonly Topic[] = ['command', 'schedule', 'export', 'other'];

const isClass = ({ definition, declaration }: Resource): boolean =>
  definition?.kind === 'class' && declaration.form !== 'built-in' && definition.name !== '';

const isList = ({ topic, detail }: Item): boolean => topic === 'key' && /^\[.*, /.test(detail);

function noteOn({ name, syntax }: Declarable): ClassNote {
  if (!syntax || syntax.kind === 'node') return { name, place: {}, summary: '' };
  return { name, place: { file: syntax.source.path, line: lineOf(syntax) }, summary: summaryFor(syntax) };
}

/** So that a node's own name in a path or a title is no difference between nodes. */
function anonymiser({ compilation: { node } }: Analysis): (text: string) => string {
  const names = [...ownNamesOf(node.name, node.facts)]
    .filter(([, value]) => /[\d.]/.test(value))
    .sort(([, a], [, b]) => b.length - a.length);
  if (names.length === 0) return (text) => text;
  const pattern = new RegExp(
    `(?<![a-z\\d])(?:${names.map(([, value]) => escapeRegExp(value)).join('|')})(?![a-z\\d])`,
    'g',
  );
  return (text) => text.replace(pattern, (found) => `<${names.find(([, value]) => value === found)?.[0]}>`);
}

class Stocktaker {
  private readonly dependencies: Dependencies;
  private readonly likelySecrets: LikelySecrets | undefined;
  private readonly written = new Map<Resource, CatalogResource>();
  private readonly isOwnFile = remembered((file: string | undefined) => this.analysis.ownership.isOwn(file));

  constructor(
    private readonly analysis: Analysis,
    private readonly showSensitive: boolean,
  ) {
    this.dependencies = new Dependencies(analysis.compilation);
    const resources = this.masked(readableCatalogOf(analysis, showSensitive).resources);
    this.likelySecrets = showSensitive ? undefined : new LikelySecrets(analysis.compilation, resources);
    analysis.graph.declared.forEach(({ resource }, index) => {
      const written = resources[index];
      if (written) this.written.set(resource, written);
    });
  }

  /** Before anything is shortened, since half a secret would not be recognised. */
  private masked<Data>(data: Data): Data {
    return this.showSensitive ? data : maskOf(this.analysis.compilation).data(data);
  }

  take(name: string | undefined): Inventory {
    const all = this.analysis.compilation.resources;
    const heads =
      name === undefined
        ? this.headsOfNode()
        : all.filter((each) => each.definition?.name === name && isInCatalog(each));
    const scope = name === undefined ? all : [...this.dependencies.broughtBy(heads)];
    const anonymous = anonymiser(this.analysis);
    const hidden = (text: string): string => this.likelySecrets?.hideIn(text) ?? text;
    const items = [
      ...this.parts(heads, scope),
      ...this.managed(scope),
      ...this.exported(scope),
      ...this.settings(scope, name),
    ];
    return {
      heads: uniqueBy(heads, ({ definition }) => definition).flatMap(({ definition }) =>
        definition ? noteOn(definition) : [],
      ),
      items: uniqueBy(
        items.map((item) => ({
          ...item,
          ...(item.ref !== undefined &&
            TITLED.includes(item.topic) &&
            hidden(item.ref) !== item.ref && { ref: undefined }),
          label: anonymous(TITLED.includes(item.topic) ? hidden(item.label) : item.label),
          // Data that lists a cluster's members is the same for each of them.
          detail: clipped(isList(item) ? hidden(item.detail) : anonymous(hidden(item.detail))),
        })),
        ({ topic, label, detail }) => `${topic} ${label} ${detail}`,
      ),
    };
  }

  /** The classes, defines and nodes that ask for it. */
  private askers(resource: Resource): Resource[] {
    return this.dependencies
      .causesOf(resource)
      .flatMap((cause) =>
        isResource(cause)
          ? cause
          : 'form' in cause && cause.form !== 'inherits'
            ? (cause.container ?? [])
            : [],
      );
  }

  private headsOfNode(): Resource[] {
    const classes = this.analysis.compilation.resources.filter(isClass);
    const hasRoleName = ({ definition }: Resource): boolean => isRole(definition?.name ?? '');
    const roles = classes.filter((each) => hasRoleName(each) && !this.askers(each).some(hasRoleName));
    if (roles.length > 0) return roles;
    const isTop = (asker: Resource): boolean => asker.definition?.kind !== 'define' && !isClass(asker);
    return classes.filter((each) => each.declaration.form === 'classifier' || this.askers(each).some(isTop));
  }

  /** Its profiles and further roles, or where there are none, the classes that it asks for itself. */
  private parts(heads: readonly Resource[], scope: readonly Resource[]): Item[] {
    const classes = scope.filter((each) => isClass(each) && !heads.includes(each));
    const profiles = classes.filter(
      ({ definition }) => isProfile(definition?.name ?? '') || isRole(definition?.name ?? ''),
    );
    const direct = (): Resource[] =>
      classes.filter((each) => this.askers(each).some((asker) => heads.includes(asker)));
    return (profiles.length > 0 ? profiles : direct()).flatMap(({ definition, ref }) => {
      if (!definition) return [];
      const { name, place, summary } = noteOn(definition);
      return { topic: 'profile', label: name, detail: this.masked(summary), ref, place };
    });
  }

  /** The last line in a class of the codebase's own on the way to a resource. A define's says less about why it is there. */
  private originOf(resource: Resource): Pick<Item, 'owner' | 'place'> {
    const owned = lineage(resource).filter(({ declaration }) =>
      this.isOwnFile(declaration.span?.source.path),
    );
    const own =
      owned.find(({ declaration }) => declaration.container?.definition?.kind !== 'define') ??
      owned[0] ??
      resource;
    const { file, line } = declaredAt(own);
    const definition = own.declaration.container?.definition;
    return {
      ...(definition?.name && definition.kind !== 'node' && { owner: definition.name }),
      place: { file, line },
    };
  }

  private managed(scope: readonly Resource[]): Item[] {
    return scope.flatMap((resource) => {
      const written = this.written.get(resource);
      if (!written) return [];
      const statements = [...(resource.nativeType ? statementsOf(written) : []), ...portsIn(written)];
      return statements.map((each) => ({ ...each, ref: refOf(written), ...this.originOf(resource) }));
    });
  }

  private exported(scope: readonly Resource[]): Item[] {
    const inScope = new Set(scope);
    return exportedIn(this.analysis.compilation)
      .filter((each) => inScope.has(each) && !each.declaration.exporter)
      .map((each) => ({
        topic: 'export',
        label: this.masked(exportRef(each.ref)),
        detail: '',
        ...this.originOf(each),
      }));
  }

  private valueText(key: string, value: Json | undefined, file?: string): string {
    if (this.likelySecrets?.covers(key, file) && typeof value !== 'boolean' && value !== undefined)
      return REDACTED;
    const text = brief(this.masked({ parameters: value }).parameters);
    return Array.isArray(value) ? `[${text}]` : text || (value === '' ? "''" : 'undef');
  }

  /** The keys that the codebase's own data sets, and the parameters of its own classes that nothing sets. */
  private settings(scope: readonly Resource[], name: string | undefined): Item[] {
    const behind =
      name === undefined ? undefined : [...this.dependencies.behind(scope, (cause) => !isResource(cause))];
    const keys =
      behind && new Set(behind.flatMap((each) => (isOrigin(each) && each.origin === 'data' ? each.key : [])));
    const set = lookupsOf(this.analysis.compilation, this.showSensitive).flatMap(
      ({ key, value, sources }): Item[] => {
        const source = sources.find(({ file }) => this.isOwnFile(file));
        if (!source || keys?.has(rootOf(key)) === false) return [];
        const detail =
          value === undefined ? '(a part of other values)' : this.valueText(key, value, source.file);
        return [{ topic: 'key', label: key, detail, place: { file: source.file, line: source.line } }];
      },
    );
    const defaults = scope.filter(isClass).flatMap((resource) =>
      [...resource.parameters.values()].flatMap(({ name: parameter, cause, span }): Item[] => {
        if (cause !== 'parameter-default' || !span || !this.isOwnFile(span.source.path)) return [];
        const label = `${resource.definition?.name}::${parameter}`;
        const detail = this.valueText(label, this.written.get(resource)?.parameters?.[parameter]);
        return [{ topic: 'default', label, detail, place: { file: span.source.path, line: lineOf(span) } }];
      }),
    );
    return [...set, ...defaults];
  }
}

/** `name` is that of a class or define. `heads` is empty if the node lacks it. */
export const inventoryOf = (
  analysis: Analysis,
  name: string | undefined,
  showSensitive: boolean,
): Inventory => new Stocktaker(analysis, showSensitive).take(name);
