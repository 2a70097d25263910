/** Signs, in the configuration and the node definitions, that the known nodes are not the real fleet. */
import type { FleetGap } from '../../../src-shared/basis';
import { closestName, didYouMean } from '../../../src-shared/closest-name';
import { uniqueBy } from '../../../src-shared/collections';
import type { Place } from '../../../src-shared/diagnostic';
import type { KnownNode, Layout } from '../../../src-shared/discovery';
import { listOf } from '../../../src-shared/wording';
import { hieraLevels } from '../../analysis';
import { shortenings } from '../../compiler/loading';
import { type CompileSettings, dialectOf } from '../../compiler/settings';
import type { NodeMatch } from '../../language/ast';
import { placeOf } from '../../language';
import {
  parseIni,
  baseName,
  childOf,
  isAbsolutePath,
  leavesRoot,
  parentOf,
  type SourceTree,
} from '../../source';
import { matchRegex, PuppetError, regexpOfLiteral } from '../../values';
import type { Classifications } from '../facts/classifications';
import type { SnapshotSettings } from '../settings/agreed';
import { entriesFor } from '../settings/node-entries';
import { mainManifests } from './code-sample';
import { serverFile } from './folders';
import { nameIn, type NodeDefinitions } from './nodes';
import type { Roles } from './roles';

/** What the search for gaps needs of a `Discovery`. */
interface Discovered {
  readonly tree: SourceTree;
  readonly layout: Layout;
  readonly settings: SnapshotSettings;
  readonly classifications: Classifications;
  readonly compileSettings: CompileSettings;
  nodes(): readonly KnownNode[];
  roles(): Roles;
}

export function fleetGaps(
  discovery: Discovered,
  nodes: readonly KnownNode[],
  definitions: NodeDefinitions,
): FleetGap[] {
  return [
    ...missingManifest(discovery),
    ...missingDataFolders(discovery),
    ...unsavedClassifier(discovery),
    ...presumedClassifier(discovery),
    ...definitionsWithoutNode(discovery, nodes, definitions),
  ];
}

/** The last line that sets it, since a later one wins. */
function placeOfSetting(tree: SourceTree, file: string, name: string): Place {
  const lines = (tree.readText(file) ?? '').split('\n');
  const index = lines.findLastIndex((line) => parseIni(line).get('main')?.has(name));
  return { file, line: index < 0 ? undefined : index + 1 };
}

/** The name beside a missing path that it is most like. */
function adviceFor(tree: SourceTree, path: string): string {
  const neighbours = (tree.list(parentOf(path)) ?? []).map(({ name }) => name);
  return didYouMean(
    closestName(
      baseName(path),
      neighbours.filter((name) => name !== baseName(path)),
    ),
  );
}

/** Puppet takes a main manifest that is not there for an empty one, without a word. */
function missingManifest({ tree, layout, settings }: Discovered): FleetGap[] {
  if (settings.manifest !== undefined || layout.rootModule) return [];
  const manifests = mainManifests(tree, layout);
  const gap = (file: string, written: string, advice: string): FleetGap => ({
    code: 'missing-manifest',
    message: `The main manifest, ${written}, names no Puppet code here.${advice}`,
    remedy:
      "Correct the path. If it is right on the server, name its counterpart with 'manifest' in catwalk.yaml.",
    place: placeOfSetting(tree, file, 'manifest'),
  });
  for (const folder of [layout.environmentRoot, childOf(layout.root, `environments/${layout.environment}`)]) {
    const file = childOf(folder, 'environment.conf');
    const written = parseIni(tree.readText(file)).get('main')?.get('manifest');
    if (written !== undefined)
      return manifests.length > 0 ? [] : [gap(file, written, adviceFor(tree, layout.manifest))];
  }
  const file = serverFile(tree, layout.root, 'puppet.conf');
  const sections = parseIni(file && tree.readText(file));
  const written = [layout.environment, 'server', 'master', 'puppetmasterd', 'main']
    .map((section) => sections.get(section)?.get('manifest'))
    .find((value) => value !== undefined);
  if (file === undefined || written === undefined) return [];
  // Where puppet.conf's path leads nowhere, the layout falls back on the usual one, which may be another file.
  const name = baseName(written);
  const isFound = manifests.some(
    (path) => !name.endsWith('.pp') || name.includes('$') || baseName(path) === name,
  );
  return isFound ? [] : [gap(file, written, '')];
}

/** A folder that only the server has is not among them: a lookup in it marks the node incomplete. */
function missingDataFolders({ tree, layout }: Discovered): FleetGap[] {
  const levels = hieraLevels(tree, layout).filter(({ builtIn, paths }) => builtIn && paths.length > 0);
  return uniqueBy(levels, ({ folder }) => folder).flatMap(({ folder, datadir, place }): FleetGap[] => {
    const wildcard = folder.indexOf('*');
    const fixed = wildcard < 0 ? folder : parentOf(folder.slice(0, wildcard + 1));
    const isElsewhere = isAbsolutePath(fixed) || leavesRoot(fixed) || tree.obstacle(fixed) !== undefined;
    if (isElsewhere || tree.list(fixed)?.length) return [];
    return [
      {
        code: 'missing-datadir',
        message: `Hiera's datadir, ${datadir}, names no data here.${adviceFor(tree, fixed)}`,
        remedy: `Correct the path, or put the data in ${fixed}. Until then, every lookup there finds nothing.`,
        place: { file: place.file, line: place.line },
      },
    ];
  });
}

const STAND_INS: readonly KnownNode['origin'][] = ['pattern', 'default', 'role', 'class', 'manifest'];

function unsavedClassifier(discovery: Discovered): FleetGap[] {
  const { tree, layout, settings, classifications } = discovery;
  if (layout.classifier === undefined) return [];
  const saved = new Set(classifications.nodes().map(({ name }) => name));
  const isClassified = ({ name }: KnownNode): boolean =>
    saved.has(name) || entriesFor(settings.nodes, name).classes !== undefined;
  const nodes = discovery.nodes();
  // No classifier has heard of a name that Catwalk made up.
  const wanted = nodes.some(isClassified) ? nodes.filter(({ origin }) => !STAND_INS.includes(origin)) : nodes;
  const unsaved = wanted.filter((node) => !isClassified(node)).map(({ name }) => name);
  if (unsaved.length === 0) return [];
  const which = unsaved.length === nodes.length ? '' : ` for ${listOf(unsaved)}`;
  const file = serverFile(tree, layout.root, 'puppet.conf');
  return [
    {
      code: 'classifier-not-saved',
      message: `The server asks a classifier, ${layout.classifier}, for classes and variables, and its output is not saved${which}.`,
      remedy: 'Catwalk never runs it: save what it prints for each node as enc/CERTNAME.yaml.',
      place: file === undefined ? {} : placeOfSetting(tree, file, 'node_terminus'),
    },
  ];
}

/** Only a classifier could give a role the classes that Hiera lists, where no manifest reads them. */
function presumedClassifier(discovery: Discovered): FleetGap[] {
  if (discovery.layout.classifier !== undefined) return [];
  const presumed = discovery.nodes().find(({ name, origin }) => {
    const role = origin === 'role' ? discovery.roles().sampleNamed(name) : undefined;
    return role?.claims.classes !== undefined && role.className === undefined;
  });
  if (!presumed) return [];
  return [
    {
      code: 'classifier-not-saved',
      message:
        "No manifest reads the 'classes' that Hiera lists for roles, so they are taken for a classifier's.",
      remedy: 'Save what the classifier prints for each node as enc/CERTNAME.yaml.',
      place: presumed.place,
    },
  ];
}

function fits(match: NodeMatch, name: string): boolean {
  try {
    return match.kind === 'regex' && !!matchRegex(regexpOfLiteral(match), name);
  } catch (error) {
    // The compile reports a regular expression that is at fault.
    if (error instanceof PuppetError) return false;
    throw error;
  }
}

function definitionsWithoutNode(
  { compileSettings }: Discovered,
  nodes: readonly KnownNode[],
  { matches }: NodeDefinitions,
): FleetGap[] {
  const { shortNodeNames } = dialectOf(compileSettings);
  const byName = new Map(matches.map((match) => [nameIn(match), match]));
  const patterns = matches.filter(({ kind }) => kind === 'regex');
  // As Puppet chooses: a name before any regular expression, and of those the first.
  const definitionOf = ({ name }: KnownNode): NodeMatch | undefined =>
    (shortNodeNames ? shortenings(name.toLowerCase()) : [name.toLowerCase()])
      .map((each) => byName.get(each) ?? patterns.find((match) => fits(match, each)))
      .find((match) => match !== undefined);
  const chosen = new Set(nodes.map(definitionOf).flatMap((match) => (match ? nameIn(match) : [])));
  return matches
    .filter((match) => !chosen.has(nameIn(match)))
    .map((match) => ({
      code: 'node-not-known',
      message: `No known node gets the node definition ${nameIn(match)}.`,
      remedy:
        "Add the node's facts file, or name it under 'nodes' in catwalk.yaml. If there is no such machine any more, delete the definition.",
      place: placeOf(match),
    }));
}
