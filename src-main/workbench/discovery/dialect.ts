import type { PuppetVersion } from '../../../src-shared/catalog';
import type { Diagnostic, Related } from '../../../src-shared/diagnostic';
import type { DetectedDialect, Layout } from '../../../src-shared/discovery';
import { PUPPET_3_GRAMMAR, PUPPET_7_GRAMMAR, type Grammar } from '../../language/grammar';
import { parseManifest } from '../../language/parse';
import { SourceFile } from '../../language/span';
import { childOf } from '../../source/paths';
import type { SourceTree } from '../../source/source-tree';
import type { CodeSample } from './code-sample';

/** A sign of age. `modern` is Puppet 4 or later, whichever. */
interface Sign {
  readonly pattern: RegExp;
  readonly era: PuppetVersion | 'modern';
  /** For each file that shows it, up to `MAX_FILES`. */
  readonly weight: number;
  readonly message: string;
}

const sign = (era: Sign['era'], weight: number, pattern: RegExp, message: string): Sign => ({
  era,
  weight,
  pattern,
  message,
});

const MANIFEST_SIGNS = [
  sign('3', 10, /^[ \t]*import[ \t]+['"]/m, '`import` was removed in Puppet 4'),
  sign('3', 10, /^[ \t]*node\s[^{]{1,400}\binherits\b/m, 'Node inheritance was removed in Puppet 4'),
  sign('3', 6, /\bextlookup\(/, '`extlookup` was removed in Puppet 4'),
  sign('3', 4, /^[ \t]*\$\w+[ \t]*\+=/m, '`+=` was removed in Puppet 4'),
  sign('3', 2, /\bmode[ \t]*=>[ \t]*\d{3,4}\b/, 'A file mode without quotes is refused since Puppet 4'),
  sign(
    'modern',
    5,
    /^[ \t]*(?:String|Integer|Boolean|Hash|Array|Optional|Enum|Variant|Stdlib::\w+)\b[^\n=$]*[ \t]\$\w/m,
    'Typed parameters came with Puppet 4',
  ),
  sign('modern', 4, /\.(?:each|map|filter|reduce)[ \t]*\|/, 'Iteration came with Puppet 4'),
  sign('modern', 4, /\b(?:lookup|epp)\(/, '`lookup` and `epp` came with Puppet 4'),
  sign('modern', 2, /\$\{?(?:::)?facts\[/, '`$facts` is standard since Puppet 4'),
  sign(
    '7',
    1,
    /\$\{?(?:::)?(?:osfamily|operatingsystem\w*|fqdn|lsbdist\w+|ipaddress)\b(?![ \t]*=[^=~])|facts\[['"](?:osfamily|operatingsystem\w*|fqdn|lsbdist\w+|ipaddress|hostname)['"]/,
    'Puppet 8 no longer has legacy facts',
  ),
];

const TEMPLATE_SIGNS = [
  sign(
    '3',
    2,
    /<%=[ \t]*(?:fqdn|hostname|ipaddress\w*|domain|operatingsystem|lsbdistcodename)[ \t]*-?%>/,
    'A template reads a fact without `@`, which ended with Puppet 3',
  ),
  sign(
    '3',
    3,
    /^(?![^]*(?:@\w|\bdo\b|\||\bfor\b|<%-?\s*\w+\s*=[^=]))[^]*?(<%=[ \t]*[a-z_]+[ \t]*-?%>)/,
    'A template reads a variable without `@`, which ended with Puppet 3',
  ),
];

const requirement = (versions: string): RegExp =>
  new RegExp(`"name"\\s*:\\s*"(?:puppet|openvox)"\\s*,\\s*"version_requirement"\\s*:\\s*"${versions}`);

const METADATA_SIGNS = [
  sign('3', 2, /^name\s+['"]/m, 'A Modulefile is how modules were described before Puppet 3.6'),
  sign('modern', 3, requirement('>=?\\s*[4-9]'), 'A module requires Puppet 4 or later'),
  sign('3', 1, requirement('(?:[23]\\.x|[^"]*<\\s*4)'), 'A module is for Puppet 3 at most'),
  sign('7', 1, requirement('[^"]*<\\s*[5-8]\\b'), 'A module does not support Puppet 8'),
  sign('8', 3, requirement('>=?\\s*8'), 'A module requires Puppet 8 or OpenVox'),
];

const pinned = (majors: string): RegExp =>
  new RegExp(
    `^\\s*(?:gem\\s+['"](?:puppet|openvox)['"]\\s*,[^\\n]*?['"](?:[~=]>?\\s*)?|(?:puppet|openvox) \\()[${majors}]\\.`,
    'm',
  );

const GEMFILE_SIGNS = [
  sign('3', 12, pinned('23'), 'The Gemfile asks for Puppet 3 or older'),
  sign('7', 12, pinned('4-7'), 'The Gemfile asks for a Puppet between 4 and 7'),
  sign('8', 12, pinned('89'), 'The Gemfile asks for Puppet 8'),
];

const HIERA_SIGNS = [
  sign('modern', 15, /^version:\s*[45]/m, 'This version of hiera.yaml needs Puppet 4 or later'),
  sign('3', 2, /^:backends:/m, 'hiera.yaml has the format of Puppet 3'),
];

const CONFIGURATION_SIGNS = [
  sign(
    '3',
    8,
    /^\s*(?:modulepath|manifestdir|manifest|templatedir)\s*=/m,
    'puppet.conf has a setting that Puppet 4 removed',
  ),
  sign('modern', 10, /^\s*parser\s*=\s*future/m, 'The future parser is the language of Puppet 4'),
];

const reported = (majors: string): RegExp =>
  new RegExp(`\\b(?:puppet|client)version\\W{1,8}[${majors}]\\.\\d`);

const FACTS_SIGNS = [
  sign('3', 20, reported('023'), 'A node reports Puppet 3 or older'),
  sign('7', 20, reported('4-7'), 'A node reports a Puppet between 4 and 7'),
  sign('8', 20, reported('89'), 'A node reports Puppet 8'),
];

const MAX_FILES = 5;
const MAX_PARSED = 20;

interface Evidence {
  readonly era: Sign['era'];
  readonly weight: number;
  readonly reason: Related;
}

function evidenceIn(files: readonly SourceFile[], signs: readonly Sign[]): Evidence[] {
  return signs.flatMap(({ pattern, era, weight, message }) => {
    const showing = files.filter(({ text }) => pattern.test(text));
    const [first] = showing;
    const match = first && pattern.exec(first.text);
    if (!first || !match) return [];
    const line = first.lineAt(match.index + (match[1] ? match[0].length - 1 : match[0].search(/\S/)));
    return {
      era,
      weight: weight * Math.min(showing.length, MAX_FILES),
      reason: { file: first.path, line, message },
    };
  });
}

/** The parser has the last word on code that looks old. It is slower than the signs, so it is asked only then. */
function newerSyntaxIn(manifests: readonly SourceFile[]): Evidence[] {
  const errorIn = (source: SourceFile, grammar: Grammar): Diagnostic | undefined =>
    parseManifest(source, grammar).diagnostics.find(({ code }) => code === 'syntax');
  const errors = manifests.slice(0, MAX_PARSED).flatMap((source) => {
    const error = errorIn(source, PUPPET_3_GRAMMAR);
    return error && !errorIn(source, PUPPET_7_GRAMMAR) ? error : [];
  });
  const message = 'This is a syntax error before Puppet 4';
  return errors
    .slice(0, 1)
    .map(({ file, line }) => ({ era: 'modern', weight: 9 * errors.length, reason: { file, line, message } }));
}

function versionFor(evidence: readonly Evidence[]): PuppetVersion {
  const total = (era: Sign['era']): number =>
    evidence.reduce((sum, each) => sum + (each.era === era ? each.weight : 0), 0);
  // Code that shuns Puppet 8 may just as well be older than 4, so only the strong signs of 7 count against 3.
  const newer = total('modern') + total('8') + (total('7') > 2 * MAX_FILES ? total('7') : 0);
  return total('3') > newer ? '3' : total('8') > total('7') ? '8' : '7';
}

/** Weighs the signs of each age. With none at all it is Puppet 7, which accepts the most. */
export function detectDialect(
  tree: SourceTree,
  layout: Layout,
  sample: CodeSample,
  facts: readonly SourceFile[],
): DetectedDialect {
  const read = (...paths: string[]): SourceFile[] =>
    [...new Set(paths)].map((path) => new SourceFile(path, tree.readText(path) ?? ''));
  const atRoot = (name: string): string => childOf(layout.root, name);
  const hieraConfigs = [
    atRoot('hiera.yaml'),
    childOf(layout.environmentRoot, 'hiera.yaml'),
    layout.globalHieraConfig ?? atRoot('hiera.yaml'),
  ];
  const evidence = [
    ...evidenceIn(sample.manifests, MANIFEST_SIGNS),
    ...evidenceIn(sample.templates, TEMPLATE_SIGNS),
    ...evidenceIn(sample.metadata, METADATA_SIGNS),
    ...evidenceIn(read(atRoot('Gemfile'), atRoot('Gemfile.lock')), GEMFILE_SIGNS),
    ...evidenceIn(read(...hieraConfigs), HIERA_SIGNS),
    ...evidenceIn(read(atRoot('puppet.conf')), CONFIGURATION_SIGNS),
    ...evidenceIn(facts.slice(0, 1), FACTS_SIGNS),
  ].sort((a, b) => b.weight - a.weight);
  if (versionFor(evidence) === '3') evidence.unshift(...newerSyntaxIn(sample.manifests));
  const version = versionFor(evidence);
  const reasons = evidence
    .filter(({ era }) => era === version || (era === 'modern' && version !== '3'))
    .map(({ reason }) => reason);
  return {
    version,
    reasons: reasons.length > 0 ? reasons : [{ message: 'Nothing in the code points to one version' }],
  };
}
