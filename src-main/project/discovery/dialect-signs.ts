/** What tells the age of a codebase. Each sign is read from a parsed file, so a string or a comment is none. */
import { PUPPET_VERSIONS, type PuppetVersion, versionName } from '../../../src-shared/catalog';
import type { Place, Related } from '../../../src-shared/diagnostic';
import type { Certainty } from '../../../src-shared/discovery';
import type { Program } from '../../language/ast';
import { lineOf, type SyntaxNode } from '../../language';
import { callsIn, lineOfBareName } from '../../ruby/parse';
import { parseIni, baseName, type SourceTree } from '../../source';
import { isHash } from '../../values';
import type { StoredFacts } from '../facts/facts-store';
import { reportedRelease } from '../facts/reported-release';
import { calledName, dottedRead, jsonIn, syntaxIn, yamlIn } from './parsed';
import { PUPPETS, supportedMajors } from './supported-versions';

/** `modern` is Puppet 4 or later, whichever. */
export type Era = PuppetVersion | 'modern';

/** One sign, in one file. */
export interface Sign {
  readonly era: Era;
  readonly weight: number;
  readonly reason: Related;
  /** Set where the sign names its version outright. */
  readonly certainty?: Certainty;
  /** The oldest Puppet that can run what shows the sign. */
  readonly needs?: PuppetVersion;
}

const sign = (era: Era, weight: number, message: string, place: Place): Sign => ({
  era,
  weight,
  reason: { ...place, message },
});

const calls =
  (...names: string[]) =>
  (node: SyntaxNode): boolean =>
    names.includes(calledName(node) ?? '');

const hasTypedParameter = (node: SyntaxNode): boolean =>
  (node.kind === 'class' || node.kind === 'define' || node.kind === 'function') &&
  node.parameters.some(({ type }) => type);

const isUnquotedMode = (node: SyntaxNode): boolean =>
  node.kind === 'attribute' && node.name.text === 'mode' && node.value.kind === 'integer';

const LEGACY_FACT =
  /^(?:facts\.hostname|(?:facts\.)?(?:osfamily|operatingsystem\w*|fqdn|lsbdist\w+|ipaddress))$/;

export const MODE_WEIGHT = 2;

const IN_MANIFESTS: readonly (readonly [Era, weight: number, string, (node: SyntaxNode) => boolean])[] = [
  ['3', 10, '`import` was removed in Puppet 4', (node) => node.kind === 'import' || calls('import')(node)],
  ['3', 10, 'Node inheritance was removed in Puppet 4', (node) => node.kind === 'node' && !!node.parent],
  ['3', 6, '`extlookup` was removed in Puppet 4', calls('extlookup')],
  ['3', 4, '`+=` was removed in Puppet 4', (node) => node.kind === 'assignment' && node.operator === '+='],
  ['3', MODE_WEIGHT, 'A file mode without quotes is refused since Puppet 4', isUnquotedMode],
  ['modern', 5, 'Typed parameters came with Puppet 4', hasTypedParameter],
  ['modern', 4, 'Iteration came with Puppet 4', ({ kind }) => kind === 'lambda'],
  ['modern', 4, '`lookup` and `epp` came with Puppet 4', calls('lookup', 'epp')],
  [
    'modern',
    2,
    '`$facts` is standard since Puppet 4',
    (node) => node.kind === 'access' && dottedRead(node.target) === 'facts',
  ],
  ['7', 1, 'Puppet 8 no longer has legacy facts', (node) => LEGACY_FACT.test(dottedRead(node) ?? '')],
];

/** Only what stdlib never had. */
const NEEDS_6: readonly [message: string, (node: SyntaxNode) => boolean][] = [
  ['`Deferred` came with Puppet 6', (node) => node.kind === 'type-name' && node.name === 'Deferred'],
  [
    'The code calls a function that came with Puppet 6',
    calls('get', 'index', 'group_by', 'partition', 'find_template'),
  ],
];

/** Without these words, a manifest shows no sign of Puppet 3 above but a mode without quotes. */
export const mayShowPuppet3 = (text: string): boolean =>
  /import\b|extlookup|\+=/.test(text) || (text.includes('inherits') && /node\b/.test(text));

const signsByProgram = (): WeakMap<Program, Sign[]> => new WeakMap();

/** An edit has the version detected again, and leaves all other manifests as they were. */
export function signsInManifest({ caches }: SourceTree, program: Program): Sign[] {
  const known = caches.of(signsByProgram);
  const signs = known.get(program) ?? findSigns(program);
  known.set(program, signs);
  return signs;
}

function findSigns(program: Program): Sign[] {
  const all = syntaxIn(program);
  const targets = new Set<SyntaxNode>(all.flatMap((node) => (node.kind === 'assignment' ? node.target : [])));
  const nodes = all.filter((node) => !targets.has(node));
  const signsOf = (...[era, weight, message, shows]: (typeof IN_MANIFESTS)[number]): Sign[] => {
    const first = nodes.find(shows);
    return first ? [sign(era, weight, message, { file: program.source.path, line: lineOf(first) })] : [];
  };
  return [
    ...IN_MANIFESTS.flatMap((row) => signsOf(...row)),
    ...NEEDS_6.flatMap((row) => signsOf('modern', 1, ...row)).map((each): Sign => ({ ...each, needs: '6' })),
  ];
}

export const TEMPLATE_WEIGHT = 3;

export function signsInTemplate(tree: SourceTree, file: string): Sign[] {
  const line = lineOfBareName(tree.readText(file) ?? '');
  const message = 'A template reads a variable without `@`, which ended with Puppet 3';
  return line === undefined ? [] : [sign('3', TEMPLATE_WEIGHT, message, { file, line })];
}

const versionOfMajor = (major: number): PuppetVersion =>
  PUPPET_VERSIONS.findLast((version) => Number(version) <= major) ?? '3';

export function signsInMetadata(tree: SourceTree, file: string): Sign[] {
  if (baseName(file) === 'Modulefile')
    return [sign('3', 2, 'A Modulefile is how modules were described before Puppet 3.6', { file })];
  const supported = supportedMajors(jsonIn(tree, file));
  const [oldest, newest] = [supported[0], supported.at(-1)];
  if (oldest === undefined || newest === undefined) return [];
  return [
    oldest >= 4 && {
      ...sign('modern', 3, `A module requires Puppet ${oldest} or later`, { file }),
      needs: versionOfMajor(oldest),
    },
    oldest >= 8 && sign('8', 3, 'A module requires Puppet 8 or OpenVox', { file }),
    newest <= 3 && sign('3', 1, 'A module is for Puppet 3 at most', { file }),
    newest > 3 && newest < 8 && sign('7', 1, 'A module does not support Puppet 8', { file }),
  ].filter((each) => each !== false);
}

/** For a version, or a requirement that holds to one major version. */
function signOfVersion(text: string, certainty: Certainty, subject: string, place: Place): Sign[] {
  const major = Number(/^(?:~>|=)?\s*(\d+)(?:\.|$)/.exec(text)?.[1]);
  if (Number.isNaN(major)) return [];
  const era = versionOfMajor(major);
  const name = era === '3' ? 'Puppet 3 or older' : versionName(era);
  return [{ ...sign(era, certainty === 'reported' ? 20 : 12, `${subject} ${name}`, place), certainty }];
}

/** Bundler takes the newest release that an upper bound allows. */
function signOfNewestGem(requirement: string, place: Place): Sign[] {
  const [, operator, major, rest = ''] = /^(<=?)\s*(\d+)([\d.]*)$/.exec(requirement) ?? [];
  const isLeftOut = operator === '<' && !/[1-9]/.test(rest);
  const newest = major === undefined ? undefined : Number(major) - Number(isLeftOut);
  // A bound that admits today's Puppet says nothing of the one in use.
  if (newest !== undefined && newest >= 8) return [];
  return signOfVersion(String(newest ?? requirement), 'declared', 'The Gemfile asks for', place);
}

/** More than the old habits of a few vendored modules add up to. */
const LOWER_BOUND_WEIGHT = 40;

function signOfGem(requirement: string, place: Place): Sign[] {
  const oldest = Number(/^>=?\s*(\d+)/.exec(requirement)?.[1]);
  return oldest >= 4
    ? [sign('modern', LOWER_BOUND_WEIGHT, `The Gemfile asks for Puppet ${oldest} or later`, place)]
    : signOfNewestGem(requirement, place);
}

export function signsInGemfile(tree: SourceTree, file: string): Sign[] {
  return callsIn(tree.readText(file) ?? '', 'gem').flatMap(({ subject = '', strings, line }) =>
    PUPPETS.includes(subject)
      ? strings.flatMap((requirement) => signOfGem(requirement, { file, line: line() }))
      : [],
  );
}

/** Bundler indents a locked gem by four spaces, and what that gem asks for by six. */
const LOCKED_PUPPET = /^ {4}(?:puppet|openvox) \((.+)\)/;

export const signsInLockfile = (tree: SourceTree, file: string): Sign[] =>
  (tree.readText(file) ?? '')
    .split('\n')
    .flatMap((text, index) => signOfGem(LOCKED_PUPPET.exec(text)?.[1] ?? '', { file, line: index + 1 }));

export function signsInHieraConfig(tree: SourceTree, file: string): Sign[] {
  const document = yamlIn(tree, file);
  const config = document?.value;
  if (!document || !isHash(config)) return [];
  const at = (key: string): Place => {
    const span = document.keySpan(config, key);
    return { file, line: span && lineOf(span) };
  };
  if (Number(config.get('version')) >= 4)
    return [sign('modern', 15, 'This version of hiera.yaml needs Puppet 4 or later', at('version'))];
  const backends = [':backends', 'backends'].find((key) => config.has(key));
  return backends ? [sign('3', 2, 'hiera.yaml has the format of Puppet 3', at(backends))] : [];
}

const REMOVED_SETTINGS = ['modulepath', 'manifestdir', 'manifest', 'templatedir'];

export function signsInPuppetConf(tree: SourceTree, file: string): Sign[] {
  const settings = [...parseIni(tree.readText(file)).values()].flatMap((section) => [...section]);
  return settings.flatMap(([name, value]) => {
    if (REMOVED_SETTINGS.includes(name))
      return sign('3', 8, 'puppet.conf has a setting that Puppet 4 removed', { file });
    return name === 'parser' && value === 'future'
      ? sign('modern', 10, 'The future parser is the language of Puppet 4', { file })
      : [];
  });
}

export const signsInFacts = ({ facts, source }: StoredFacts): Sign[] =>
  signOfVersion(reportedRelease(facts), 'reported', 'A node reports', { file: source });
