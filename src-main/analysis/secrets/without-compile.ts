/** Masking for problems that were found with no compile, and so with no origins to follow. */
import { remembered } from '../../../src-shared/collections';
import type { Diagnostic, Related } from '../../../src-shared/diagnostic';
import type { SourceTree } from '../../source';
import { wrappedTextsIn } from './in-source';
import { holdsSecrets } from './secret-files';
import { occurrences, replaceStretches, trimmed } from './texts';

const QUOTABLE = /\.(pp|epp|erb)$/;

/** Any line of a file that holds a secret may be the one, and a syntax error may quote a wrapped literal. */
export function maskedWithoutCompile(tree: SourceTree, diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const isSecret = remembered((file: string) => QUOTABLE.test(file) && holdsSecrets([tree], file));
  const marked = <Placed extends Related>(placed: Placed): Placed =>
    placed.file !== undefined && isSecret(placed.file) ? { ...placed, onSecretLine: true } : placed;
  return diagnostics.map((diagnostic) => {
    const { code, file = '', message, related } = diagnostic;
    const wrapped = code === 'syntax' ? trimmed(wrappedTextsIn(file, tree.readText(file) ?? '')) : [];
    const shown = replaceStretches(message, occurrences(message, wrapped), () => '***');
    return marked({ ...diagnostic, message: shown, related: related.map(marked) });
  });
}
