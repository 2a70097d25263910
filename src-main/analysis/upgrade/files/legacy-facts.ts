import type { UpgradeFinding } from '../../../../src-shared/upgrade';
import { isSurelyLegacyFact, structuredPathOf } from '../../../compiler';
import { parseFile } from '../../../compiler/loading';
import { editOf } from '../../../language';
import { placedErb, placedRuby } from '../../../ruby/parse';
import type { Workspace } from '../../editor';
import { type ListedFile, placeInModule } from '../../validate';
import { LEGACY_FACTS } from '../causes';
import { type FactRead, readsInData, readsInProgram, readsInRuby } from './fact-reads';
import { findingAt, wholeFile, withFix, withoutFix } from './finding';
import type { OwnVariables } from './variables';

const TITLE = 'Use the structured fact';

/** Other Ruby asks Facter, which still answers to the old names. */
const FUNCTIONS = /^puppet\/(parser\/)?functions\//;

function readsIn(file: ListedFile, workspace: Workspace): FactRead[] {
  const { kind, path } = file;
  if (kind === 'manifest' || kind === 'epp') {
    const program = parseFile(workspace.tree, path, kind, workspace.dialect.grammar)?.program;
    return program ? readsInProgram(program, kind === 'epp', isSurelyLegacyFact) : [];
  }
  const whole = wholeFile(workspace, path);
  if (kind === 'erb') return readsInRuby(placedErb(whole), true);
  if (kind === 'ruby')
    return FUNCTIONS.test(placeInModule(file)?.rest ?? '') ? readsInRuby(placedRuby(whole), false) : [];
  if (kind === 'yaml') return [];
  return readsInData(whole.source, file.kind === 'hiera-data' ? file.format : 'yaml', isSurelyLegacyFact);
}

export function legacyFactsIn(file: ListedFile, today: Workspace, own: OwnVariables): UpgradeFinding[] {
  function isFact({ name, within }: FactRead): boolean {
    if (!isSurelyLegacyFact(name) || own.isGlobal(name)) return false;
    if (!within) return true;
    if (within !== 'template' && own.isVisibleIn(within, name)) return false;
    // An EPP template that declares no parameters takes whatever it is given.
    return !((within === 'template' || file.kind === 'epp') && own.mayReach(file, name));
  }

  return readsIn(file, today)
    .filter(isFact)
    .map(({ span, name, isStrict, respelt }) => {
      const path = structuredPathOf(name);
      const successor = path
        ? `Its value is in ${path.join('.')}.`
        : 'No structured fact holds the same value.';
      const message = `The fact '${name}' is no longer sent. ${successor}`;
      const finding = findingAt(span, LEGACY_FACTS.id, isStrict ? 'fails' : 'changes', message);
      if (!path || !respelt) return finding;
      return today.dialect.structuredFacts
        ? withFix(finding, TITLE, editOf(span, respelt(path)))
        : withoutFix(finding, TITLE, `Puppet ${today.dialect.puppet} has no $facts`);
    });
}
