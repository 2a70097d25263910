import type { PuppetVersion } from '../../../src-shared/catalog';
import { groupBy, uniqueBy } from '../../../src-shared/collections';
import type { DetectedDialect, Layout } from '../../../src-shared/discovery';
import { parseFile } from '../../compiler/loading';
import { PUPPET_3_GRAMMAR, PUPPET_7_GRAMMAR } from '../../language';
import { childOf, type SourceTree } from '../../source';
import type { StoredFacts } from '../facts/facts-store';
import type { CodeSample } from './code-sample';
import {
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
import { syntaxErrorIn } from './parsed';

/** A sign counts once for each file that shows it, up to this many. */
const MAX_FILES = 5;
const MAX_PARSED_TWICE = 20;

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
  const errors = manifests.slice(0, MAX_PARSED_TWICE).flatMap(({ source: { path } }) => {
    const error = syntaxErrorIn(parseFile(tree, path, 'manifest', PUPPET_3_GRAMMAR));
    return error && !syntaxErrorIn(parseFile(tree, path, 'manifest', PUPPET_7_GRAMMAR)) ? error : [];
  });
  const message = 'This is a syntax error before Puppet 4';
  return errors
    .slice(0, 1)
    .map(({ file, line }) => ({ era: 'modern', weight: 9 * errors.length, reason: { file, line, message } }));
}

function versionFor(evidence: readonly Sign[], moreFor3 = 0): PuppetVersion {
  const total = (era: Era): number =>
    evidence.reduce((sum, each) => sum + (each.era === era ? each.weight : 0), 0);
  // Code that shuns Puppet 8 may just as well be older than 4, so only the strong signs of 7 count against 3.
  const newer = total('modern') + total('8') + (total('7') > 2 * MAX_FILES ? total('7') : 0);
  return total('3') + moreFor3 > newer ? '3' : total('8') > total('7') ? '8' : '7';
}

/** Weighs the signs of each age. With none at all it is Puppet 7, which accepts the most. */
export function detectDialect(
  tree: SourceTree,
  layout: Layout,
  sample: CodeSample,
  facts: StoredFacts | undefined,
): DetectedDialect {
  const atRoot = (name: string): string => childOf(layout.root, name);
  const hieraConfigs = new Set([
    atRoot('hiera.yaml'),
    childOf(layout.environmentRoot, 'hiera.yaml'),
    layout.globalHieraConfig ?? atRoot('hiera.yaml'),
  ]);
  const signs = [
    ...sample.manifests.flatMap(signsInManifest),
    ...sample.metadata.flatMap((file) => signsInMetadata(tree, file)),
    ...signsInGemfile(tree, atRoot('Gemfile')),
    ...signsInLockfile(tree, atRoot('Gemfile.lock')),
    ...[...hieraConfigs].flatMap((file) => signsInHieraConfig(tree, file)),
    ...signsInPuppetConf(tree, atRoot('puppet.conf')),
    ...(facts ? signsInFacts(facts) : []),
  ];
  // Templates only ever speak for Puppet 3, so they are parsed only if they could tip the balance.
  if (versionFor(weighed(signs), TEMPLATE_WEIGHT * MAX_FILES) === '3')
    signs.push(...sample.templates.flatMap((file) => signsInTemplate(tree, file)));
  const evidence = weighed(signs);
  if (versionFor(evidence) === '3') evidence.unshift(...newerSyntaxIn(tree, sample));
  const version = versionFor(evidence);
  const isFor = ({ era }: Sign): boolean => era === version || (era === 'modern' && version !== '3');
  // Signs of Puppet 4 or later lead to 7, so only its own explain an 8.
  const rank = ({ era }: Sign): number => (era === '8' ? 0 : 1);
  const reasons = evidence
    .filter(isFor)
    .sort((a, b) => rank(a) - rank(b))
    .map(({ reason }) => reason);
  return {
    version,
    reasons: reasons.length > 0 ? reasons : [{ message: 'Nothing in the code points to one version' }],
  };
}
