import type { PuppetVersion } from '../../../src-shared/catalog';
import { groupBy, uniqueBy } from '../../../src-shared/collections';
import type { DetectedDialect, Layout } from '../../../src-shared/discovery';
import { LIKELY_HIERA_FILE } from '../../../src-shared/settings';
import { parseFile } from '../../compiler/loading';
import { variesByRelease } from '../../compiler/settings';
import { PUPPET_3_GRAMMAR, PUPPET_7_GRAMMAR } from '../../language';
import { childOf, type SourceTree } from '../../source';
import type { StoredFacts } from '../facts/facts-store';
import type { FactsSource } from '../facts/site-facts';
import { reportedRelease } from '../facts/reported-release';
import type { CodeSample } from './code-sample';
import {
  mayShowPuppet3,
  MODE_WEIGHT,
  signsInFacts,
  signsInGemfile,
  signsInHieraConfig,
  signsInLockfile,
  signsInManifest,
  signsInMetadata,
  signsInPuppetConf,
  signsInTemplate,
  TEMPLATE_WEIGHT,
  type Era,
  type Sign,
} from './dialect-signs';
import { findGlobalHieraConfig } from './hiera-config';
import { jsonIn, programIn, syntaxErrorIn } from './parsed';
import { hasUpperBound, supportedMajors } from './supported-versions';

/** A sign counts once for each file that shows it, up to this many. */
const MAX_FILES = 5;
const MAX_PARSED_TWICE = 20;
const OLDER_MODERN: readonly PuppetVersion[] = ['4', '5', '6'];

/** Each kind of sign once, at its first place, with the weight of all. The strongest comes first. */
function weighed(signs: readonly Sign[]): Sign[] {
  const kinds = [...groupBy(signs, ({ reason }) => reason.message).values()];
  return kinds
    .map((same) => {
      const files = uniqueBy(same, ({ reason }) => reason.file).length;
      return { ...same[0], weight: same[0].weight * Math.min(files, MAX_FILES) };
    })
    .sort((a, b) => b.weight - a.weight);
}

/** Puppet 3's own grammar has the last word on code that looks old. */
function newerSyntaxIn(tree: SourceTree, { manifests }: CodeSample): Sign[] {
  const errors = manifests()
    .slice(0, MAX_PARSED_TWICE)
    .flatMap(({ source: { path } }) => {
      const error = syntaxErrorIn(parseFile(tree, path, 'manifest', PUPPET_3_GRAMMAR));
      return error && !syntaxErrorIn(parseFile(tree, path, 'manifest', PUPPET_7_GRAMMAR)) ? error : [];
    });
  const message = 'This is a syntax error before Puppet 4';
  return errors
    .slice(0, 1)
    .map(({ file, line }) => ({ era: 'modern', weight: 9 * errors.length, reason: { file, line, message } }));
}

const totalOf = (evidence: readonly Sign[], counts: (sign: Sign) => boolean): number =>
  evidence.reduce((sum, each) => sum + (counts(each) ? each.weight : 0), 0);

function isPuppet3(evidence: readonly Sign[], moreFor3 = 0): boolean {
  // Code that shuns Puppet 8 may just as well be older than 4, so only the strong signs of 7 count against 3.
  const shuns8 = totalOf(evidence, ({ era }) => era === '7');
  const newer = totalOf(evidence, ({ era }) => era !== '3' && era !== '7');
  return (
    totalOf(evidence, ({ era }) => era === '3') + moreFor3 > newer + (shuns8 > 2 * MAX_FILES ? shuns8 : 0)
  );
}

/** Modules are updated with Puppet. So if most set a limit, and none has heard of 7, the code is older than that. */
function limitOfModules(tree: SourceTree, { metadata }: CodeSample): Sign | undefined {
  const limits = metadata.flatMap((file) => {
    const majors = supportedMajors(jsonIn(tree, file));
    return hasUpperBound(majors) ? { file, newest: Math.max(...majors) } : [];
  });
  const [highest] = limits.sort((one, other) => other.newest - one.newest);
  const era = OLDER_MODERN.find((version) => Number(version) === highest?.newest);
  if (!era || 2 * limits.length < metadata.length) return undefined;
  return {
    era,
    weight: 1,
    reason: { file: highest?.file, message: `No module claims more than Puppet ${era}` },
  };
}

/** The sign that names a version from 4 on. What nodes report is believed; the rest, only if the code can run on it. */
function decidingSign(evidence: readonly Sign[], limit: Sign | undefined): Sign | undefined {
  const named = evidence.filter(({ era }) => era !== '3');
  const canRunCode = ({ era }: Sign): boolean => evidence.every(({ needs = '3' }) => needs <= era);
  return (
    named.find(({ certainty }) => certainty === 'reported') ??
    [...named.filter(({ certainty }) => certainty === 'declared'), ...(limit ? [limit] : [])].find(canRunCode)
  );
}

function signsBesideCode(
  tree: SourceTree,
  layout: Layout,
  sample: CodeSample,
  facts: StoredFacts | undefined,
): Sign[] {
  const atRoot = (name: string): string => childOf(layout.root, name);
  const hieraConfigs = new Set([
    atRoot('hiera.yaml'),
    childOf(layout.environmentRoot, 'hiera.yaml'),
    // A guess at the file was written for the version, and so is no sign of it.
    (layout.globalHieraConfig === LIKELY_HIERA_FILE
      ? findGlobalHieraConfig(tree, layout)
      : layout.globalHieraConfig) ?? atRoot('hiera.yaml'),
  ]);
  return [
    ...sample.metadata.flatMap((file) => signsInMetadata(tree, file)),
    ...signsInGemfile(tree, atRoot('Gemfile')),
    ...signsInLockfile(tree, atRoot('Gemfile.lock')),
    ...[...hieraConfigs].flatMap((file) => signsInHieraConfig(tree, file)),
    ...signsInPuppetConf(tree, atRoot('puppet.conf')),
    ...(facts ? signsInFacts(facts) : []),
  ];
}

/** Of the reasons, only the first is sure to be there. */
export type BriefDialect = Omit<DetectedDialect, 'certainty'>;

/**
 * What `detectDialect` would give, where nodes report the version. Only the signs of Puppet 3 could overrule them,
 * so a manifest that cannot hold one is not parsed.
 */
export function reportedDialect(
  tree: SourceTree,
  layout: Layout,
  sample: CodeSample,
  facts: StoredFacts | undefined,
): BriefDialect | undefined {
  const [reported] = facts ? signsInFacts(facts) : [];
  if (!reported || reported.era === '3' || reported.era === 'modern') return undefined;
  const suspects = sample.manifestFiles.flatMap((file) =>
    mayShowPuppet3(tree.readText(file) ?? '') ? (programIn(tree, file) ?? []) : [],
  );
  const evidence = weighed([
    ...suspects.flatMap((program) => signsInManifest(tree, program)),
    ...signsBesideCode(tree, layout, sample, facts),
  ]);
  const mostUnseen = (TEMPLATE_WEIGHT + MODE_WEIGHT) * MAX_FILES;
  return isPuppet3(evidence, mostUnseen) ? undefined : { version: reported.era, reasons: [reported.reason] };
}

/** Weighs the signs of each age. With none at all it is Puppet 7, which accepts the most. */
export function detectDialect(
  tree: SourceTree,
  layout: Layout,
  sample: CodeSample,
  facts: StoredFacts | undefined,
): DetectedDialect {
  const signs = [
    ...sample.manifests().flatMap((program) => signsInManifest(tree, program)),
    ...signsBesideCode(tree, layout, sample, facts),
  ];
  // Templates only ever speak for Puppet 3, so they are parsed only if they could tip the balance.
  if (isPuppet3(weighed(signs), TEMPLATE_WEIGHT * MAX_FILES))
    signs.push(...sample.templates.flatMap((file) => signsInTemplate(tree, file)));
  const evidence = weighed(signs);
  if (isPuppet3(evidence)) evidence.unshift(...newerSyntaxIn(tree, sample));
  return verdictOn(
    evidence,
    isPuppet3(evidence) ? undefined : decidingSign(evidence, limitOfModules(tree, sample)),
  );
}

function verdictOn(evidence: readonly Sign[], deciding: Sign | undefined): DetectedDialect {
  const isFor =
    (version: Era) =>
    ({ era }: Sign): boolean =>
      era === version;
  const newer = totalOf(evidence, isFor('8')) > totalOf(evidence, isFor('7')) ? '8' : '7';
  const named = deciding?.era === 'modern' ? undefined : deciding?.era;
  const version = isPuppet3(evidence) ? '3' : (named ?? newer);
  const own = evidence.filter(isFor(version));
  const supporting = new Set([
    ...(deciding ? [deciding] : []),
    // Signs of Puppet 4 or later lead to 7, so only its own explain any other version.
    ...(version === '7' ? [] : own),
    ...evidence.filter(({ era }) => era === version || (era === 'modern' && version !== '3')),
  ]);
  const reasons = [...supporting].map(({ reason }) => reason);
  return {
    version,
    certainty: own.find(({ certainty }) => certainty)?.certainty ?? 'inferred',
    reasons: reasons.length > 0 ? reasons : [{ message: 'Nothing in the code points to one version' }],
  };
}

/** The exact release, where that changes a catalog. */
export function releaseOf(puppet: PuppetVersion, store: FactsSource): string | undefined {
  return variesByRelease(puppet) ? reportedRelease(store.sample()?.facts ?? {}) : undefined;
}
