/** Guesses at the language. Each holds only while nothing better is known. */
import type { DetectedDialect } from '../../../src-shared/discovery';
import type { MadeUpRules } from '../../../src-shared/settings';
import type { SnapshotSettings } from '../settings/agreed';

export const SWITCHES_OF_PUPPET_3 = ['dynamicScope', 'trustedNodeData'] as const;

/** A version gives way to one that is set or that nodes report, and Puppet 3's switches go with Puppet 3. */
export function withMadeUpRules(
  settings: SnapshotSettings,
  detect: () => DetectedDialect | undefined,
): SnapshotSettings {
  const { madeUp = {} } = settings;
  const rules: MadeUpRules = {};
  if (settings.puppet === undefined && madeUp.puppet !== undefined && detect()?.certainty !== 'reported')
    rules.puppet = madeUp.puppet;
  for (const name of SWITCHES_OF_PUPPET_3) {
    const isOpen = settings[name] === undefined && madeUp[name];
    if (isOpen && (settings.puppet ?? rules.puppet ?? detect()?.version) === '3') rules[name] = true;
  }
  return Object.keys(rules).length > 0 ? { ...settings, ...rules, madeUpRules: rules } : settings;
}
