/** Which Puppet's rules a codebase is written for. The signs can mislead: a Gemfile goes stale, and old code has none. */
import { PUPPET_VERSIONS } from '../../../src-shared/catalog';
import type { MadeUpRules } from '../../../src-shared/settings';
import { hieraVersionOf } from '../../analysis';
import { SWITCHES_OF_PUPPET_3, type Discovery } from '../../project';
import { childOf } from '../../source';

/** The oldest of each kind of language, and the one that accepts the most. */
const WORTH_TRYING = ['7', '5', '4', '3'] as const;

/** The likeliest first. What is set, or what nodes report, is never doubted, and a Gemfile only lags behind. */
export function otherRules(discovery: Discovery): MadeUpRules[] {
  const { settings, puppet, tree, layout } = discovery;
  const { certainty } = discovery.detectedDialect();
  const hasNewHiera = hieraVersionOf(tree.readText(childOf(layout.environmentRoot, 'hiera.yaml')) ?? '') > 3;
  const isOpen = (version: (typeof WORTH_TRYING)[number]): boolean =>
    settings.puppet === undefined &&
    version !== puppet &&
    !(version === '3' && hasNewHiera) &&
    (certainty === 'inferred' ||
      (certainty === 'declared' && PUPPET_VERSIONS.indexOf(version) > PUPPET_VERSIONS.indexOf(puppet)));
  const versions = WORTH_TRYING.filter(isOpen).map((version): MadeUpRules => ({ puppet: version }));
  const three = puppet === '3' ? {} : versions.find((each) => each.puppet === '3');
  const switches = SWITCHES_OF_PUPPET_3.filter((name) => three && settings[name] === undefined).map(
    (name): MadeUpRules => ({ ...three, [name]: true }),
  );
  return puppet === '3' ? [...switches, ...versions] : [...versions, ...switches];
}

/** The guesses at the rules that are in use, and what would apply without them. */
export function rulesInUse(discovery: Discovery): { guessed: MadeUpRules; without: MadeUpRules } | undefined {
  const { madeUpRules: guessed } = discovery.settings;
  const without = {
    puppet: discovery.detectedDialect().version,
    dynamicScope: false,
    trustedNodeData: false,
  };
  return guessed && { guessed, without };
}
