/** Where a fact or a certificate gives each machine its role, the roles are the nearest thing to a list of nodes. */
import { groupBy, uniqueBy } from '../../../src-shared/collections';
import type { Place } from '../../../src-shared/diagnostic';
import type { KnownNode, Layout } from '../../../src-shared/discovery';
import { once } from '../../../src-shared/once';
import type { JsonObject, NodeSettings, RoleGroup } from '../../../src-shared/settings';
import { filesFor, hieraLevels, nodeVariable, variablesIn, type LevelFile } from '../../analysis';
import { isLegacyFact } from '../../compiler';
import { nameMatcher } from '../../hiera';
import type { Program } from '../../language/ast';
import { placeOf, type SyntaxNode } from '../../language';
import { joinPath, type SourceTree } from '../../source';
import { attempt } from '../../storage/disk-errors';
import { flatten, isHash, toJson, type Value } from '../../values';
import { isPreset } from '../facts/presets';
import { hashOf } from '../set-ups/reading';
import { layeredNode } from '../settings';
import { baseClassesIn } from './base-classes';
import { stemOf } from './folders';
import { classesMatching, classesWithoutFile, nodesWithData, roleClasses } from './nodes';
import { dottedRead, literalText, syntaxIn, yamlIn } from './parsed';
import { hostWithRole, hostWithRoleAt, nameTestsIn, placeOfRoleInName } from './role-in-name';
import {
  claimOf,
  classKeysIn,
  declaresByVariable,
  ROLE_VARIABLE,
  selectorIn,
  type Selector,
} from './role-selectors';
import { SAMPLE_DOMAIN } from './sample-name';

export interface RoleNode extends KnownNode {
  /** What it takes for the node to get the role. */
  readonly claims: NodeSettings;
  /** Undefined for a role that has no class of its own. */
  readonly className: string | undefined;
  /** Its name where it stands for the role on any platform. */
  readonly sampleName: string;
  readonly facts?: string | undefined;
}

/** A Hiera file, or an option of a `case`, that a variable chooses. */
interface RoleData {
  readonly role: string;
  readonly place: Place;
  readonly claims: NodeSettings;
}

/** Every machine has these, and they say nothing of what it is for. */
const COMMON_FACT = /^(facts\.)?(os|networking|kernel\w*|(is_)?virtual|clientcert)\b/;

const ROLE_PREFIX = /^((\w+::)?roles?::|\w+_roles?::|role_)/;

const asLabel = (text: string): string => text.toLowerCase().replace(/[^a-z\d]+/g, '-');

/** A role such as `web/shop` has its file in a folder. */
const nestedFilesFor = (tree: SourceTree, folder: string, path: string): LevelFile[] =>
  ['%{a}/%{b}', '%{a}/%{b}/%{c}'].flatMap((parts) =>
    /\}\.\w+$/.test(path) ? filesFor(tree, folder, path.replace(/%\{.*\}/, parts)) : [],
  );

/** Where no manifest reads `classes`, a classifier does. It takes a list, or a hash with parameters. */
function classesForClassifier(tree: SourceTree, files: readonly string[]): NodeSettings['classes'] {
  const entries = files.flatMap((file): (readonly [Value, Value])[] => {
    const data = yamlIn(tree, file)?.value;
    const classes = (isHash(data) && data.get('classes')) || [];
    return isHash(classes) ? classes.entries() : flatten([classes]).map((name) => [name, null]);
  });
  const parametersOf = (value: Value): JsonObject => hashOf(attempt(() => toJson(value)));
  const named = entries.flatMap(([name, value]) =>
    typeof name === 'string' ? [[name, parametersOf(value)] as const] : [],
  );
  return named.length > 0 ? Object.fromEntries(named) : undefined;
}

export class Roles {
  private readonly syntax: readonly SyntaxNode[];
  private readonly selector: Selector | undefined;

  /** The classes that are roles, by where they are kept or by how the main manifests name them. */
  readonly classes = once((): KnownNode[] => {
    const { tree, layout, selector } = this;
    const selected = selector ? this.classesMatching(`${selector.prefix}*`) : [];
    const loose = this.looseClasses().filter(
      ({ name }) => ROLE_PREFIX.test(name) && !name.endsWith('::params'),
    );
    // The main class of a module of roles is what they inherit from.
    const found = [...selected, ...roleClasses(tree, layout), ...loose].filter(
      ({ name }) => !/^roles?$/.test(name),
    );
    return uniqueBy(found, ({ name }) => name);
  });

  /** A node for each role that the main manifests or Hiera choose by a variable. */
  readonly samples = once((): RoleNode[] => {
    const classes = new Map(this.classes().map((each) => [asLabel(this.roleOf(each.name)), each]));
    const withData = [...this.data()].map(([label, [{ role, place }]]) =>
      this.nodeFor(role, classes.get(label)?.name, place),
    );
    const selected = this.classes()
      .filter(({ name }) => this.isSelected(name))
      .map(({ name, place }) => this.nodeFor(this.roleOf(name), name, place));
    return uniqueBy([...withData, ...selected], ({ name }) => name);
  });

  private readonly data = once(() =>
    groupBy([...this.findData(), ...this.findOptions()], ({ role }) => asLabel(role)),
  );
  private readonly baseClasses = once(() =>
    baseClassesIn(this.syntax, new Set(this.classes().map(({ name }) => name))),
  );
  private readonly looseClasses = once(() => classesWithoutFile(this.tree, this.layout, this.mainCode));
  private readonly nameTests = once(() => nameTestsIn(this.syntax));
  private readonly placeInName = once(() => placeOfRoleInName(this.syntax));
  private readonly hosts = once(() =>
    nodesWithData(this.tree, this.layout).map(({ name }) => name.replace(/\..*/, '')),
  );
  readonly leavesClassToCode = once(() => declaresByVariable(this.syntax));

  constructor(
    private readonly tree: SourceTree,
    private readonly layout: Layout,
    private readonly mainCode: readonly Program[],
  ) {
    this.syntax = mainCode.flatMap(syntaxIn);
    this.selector = selectorIn(this.syntax);
  }

  /** The main manifests take the role from the machine's name. */
  isInName(): boolean {
    return this.placeInName() !== undefined || this.nameTests().length > 0;
  }

  sampleNamed(name: string): RoleNode | undefined {
    return this.samples().find((each) => each.name === name);
  }

  classesListedIn(file: string): string[] {
    const data = yamlIn(this.tree, file)?.value;
    const lists = isHash(data) ? classKeysIn(this.syntax).map((key) => data.get(key) ?? null) : [];
    return flatten(lists).filter((name) => typeof name === 'string');
  }

  /** The `web` of `role::web`. Any other class goes by its whole name. */
  roleOf(className: string): string {
    if (this.selector && this.isSelected(className)) return className.slice(this.selector.prefix.length);
    return className.replace(ROLE_PREFIX, '');
  }

  /** With several sets of facts, the domain tells the nodes apart, since code may take a role from the host's name. */
  nodesOf({ classes: patterns, facts: platforms = [] }: RoleGroup): RoleNode[] {
    const classes = patterns.flatMap((pattern) => {
      const found = this.classesMatching(pattern.replace(/^::/, ''));
      // One that is named in full and is not there must fail its node, rather than go unnoticed.
      return found.length > 0 || pattern.includes('*') ? found : { name: pattern, place: {} };
    });
    return classes.flatMap(({ name: className, place }) => {
      const role = this.roleOf(className);
      const isAmbiguous = this.classes().some(({ name }) => name !== className && this.roleOf(name) === role);
      const sample = this.nodeFor(role, className, place);
      const host = isAmbiguous ? asLabel(className) : sample.name.slice(0, -SAMPLE_DOMAIN.length);
      const included = [...this.baseClasses(), className].map((name) => [name, {}] as const);
      const direct = { classes: Object.fromEntries(included), ignoreNodeDefinitions: true };
      const isReached = this.sampleNamed(sample.name)?.className === className;
      const node = { ...sample, claims: isReached ? sample.claims : { ...sample.claims, ...direct } };
      if (platforms.length < 2) return { ...node, name: host + SAMPLE_DOMAIN, facts: platforms[0] };
      return platforms.map((facts) => {
        const label = asLabel(isPreset(facts) ? facts : stemOf(facts));
        return { ...node, name: `${host}.${label}${SAMPLE_DOMAIN}`, facts };
      });
    });
  }

  private classesMatching(pattern: string): KnownNode[] {
    const fits = nameMatcher(pattern);
    const loose = this.looseClasses().filter(({ name }) => fits.test(name));
    return uniqueBy([...classesMatching(this.tree, this.layout, pattern), ...loose], ({ name }) => name);
  }

  private isSelected(className: string): boolean {
    const { selector } = this;
    return !!selector && className.startsWith(selector.prefix) && className !== selector.prefix;
  }

  private nodeFor(role: string, className: string | undefined, place: Place): RoleNode {
    const claims = (this.data().get(asLabel(role)) ?? []).map((each) => each.claims).reverse();
    if (className !== undefined && this.selector && this.isSelected(className))
      claims.push(this.selector.claim(this.roleOf(className)));
    else if (className !== undefined && !this.leavesClassToCode())
      claims.push({ classes: { [className]: {} } });
    const name = this.hostFor(role) + SAMPLE_DOMAIN;
    return {
      name,
      sampleName: name,
      origin: 'role',
      place,
      className,
      claims: claims.reduce(layeredNode, {}),
    };
  }

  private hostFor(role: string): string {
    const place = this.placeInName();
    if (place !== undefined) return hostWithRoleAt(place, asLabel(role), this.hosts());
    return hostWithRole(role, this.nameTests()) ?? asLabel(role);
  }

  private findOptions(): RoleData[] {
    return this.syntax.flatMap((node) => {
      const dotted = node.kind === 'case' ? (dottedRead(node.subject) ?? '') : '';
      if (node.kind !== 'case' || !/role$/i.test(dotted) || !nodeVariable(dotted)) return [];
      const claim = claimOf(dotted, this.syntax);
      return node.options
        .flatMap(({ patterns }) => patterns)
        .flatMap((pattern) => {
          const role = literalText(pattern);
          const { file, line } = placeOf(pattern);
          return role ? { role, place: { file, line }, claims: claim(role) } : [];
        });
    });
  }

  /** The files of levels that are named for a role, and those of any other level that list classes. */
  private findData(): RoleData[] {
    const { tree, syntax } = this;
    const levels = hieraLevels(tree, this.layout);
    const keys = classKeysIn(syntax);
    const fixed = new Set(levels.flatMap(({ folder, paths }) => paths.map((path) => joinPath(folder, path))));
    const all = [...new Set(levels.flatMap(({ paths }) => paths.map((path) => path.replace(/\.\w+$/, ''))))];
    const isLeftToClassifier = keys.length === 0 && !this.leavesClassToCode();
    const listsClasses = (file: string): boolean => {
      const data = yamlIn(tree, file)?.value;
      return !fixed.has(file) && isHash(data) && keys.some((key) => data.has(key));
    };
    return levels.flatMap(({ folder, paths }) =>
      paths.flatMap((path) => {
        const [only = '', ...others] = variablesIn(path);
        if (others.length > 0 || !nodeVariable(only) || COMMON_FACT.test(only)) return [];
        // Files at the top of the data folder cannot be told from common.yaml and its kin by their names.
        const isPerRole = !path.startsWith('%') && ROLE_VARIABLE.test(only);
        if (!isPerRole && (keys.length === 0 || isLegacyFact(only.replace(/^facts\./, '')))) return [];
        const claim = claimOf(only, syntax);
        const isAlone = all.filter((other) => other.startsWith(path.replace(/%.*/, ''))).length === 1;
        const nested = isPerRole && isAlone ? nestedFilesFor(tree, folder, path) : [];
        return [...filesFor(tree, folder, path), ...nested]
          .filter(({ file }) => isPerRole || listsClasses(file))
          .map(({ file, variables }) => {
            const role = [...variables.values()].join('/');
            const classes = isLeftToClassifier ? classesForClassifier(tree, [...fixed, file]) : undefined;
            return { role, place: { file }, claims: { ...claim(role), ...(classes && { classes }) } };
          });
      }),
    );
  }
}
