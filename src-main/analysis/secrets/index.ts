/** Finding secrets by their origins, and masking them. */
export { exportsWithContent, hiddenTargetsOf } from './hidden-exports';
export { starredSource } from './in-source';
export { Mask, maskOf } from './mask';
export { holdsSecrets } from './secret-files';
export { secretsOf } from './secrets';
export { shownFactsOf } from './shown-facts';
export { interpolatedIn, secretTextsIn, sensitiveTextsIn, spellingsOf, trimmed } from './texts';
export { maskedWithoutCompile } from './without-compile';
export { importedSecretsOf, secretsWithoutOrigins } from './without-origins';
export { wrappedKeysOf } from './wrapped-keys';
