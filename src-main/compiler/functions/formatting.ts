import { flatten, PuppetError, requireUtf8, scanf, sprintf, typeNameOf, type Value } from '../../values';
import type { Block } from '../context';
import { passTo } from './blocks';
import { builtin, overload, withBlock, type Builtin } from './declare';
import { admittingInSprintf } from './inspection';
import { onOldApi } from './old-api';

function shellWord(word: Value): string {
  if (typeof word !== 'string')
    throw new PuppetError('bad-arguments', `'shellquote' expects strings, got ${typeNameOf(word)}`);
  if (/^[\w@%+=:,./-]+$/.test(requireUtf8(word, "'shellquote'"))) return word;
  const escaped = word.replace(/[!"`$\\]/g, '\\$&');
  return escaped === word || word.includes("'") ? `"${escaped}"` : `'${word}'`;
}

export const FORMATTING_FUNCTIONS: readonly Builtin[] = [
  admittingInSprintf(
    onOldApi(
      builtin('sprintf', "Writes values into a format, as Ruby's sprintf does.", [
        overload('(String $format, Any *$values) >> String', (format: string, ...values: Value[]) =>
          sprintf(format, values),
        ),
      ]),
    ),
  ),
  builtin('scanf', 'Reads numbers and words out of a string by a format, until one does not fit.', [
    withBlock(
      '(String $text, String $format, &block?) >> Any',
      (block: Block | undefined, text: string, format: string) => passTo(block, scanf(text, format)),
    ),
  ]),
  onOldApi(
    builtin('shellquote', 'Quotes words for a Bourne shell and joins them with spaces.', [
      overload('(Any *$words) >> String', (...words: Value[]) => flatten(words).map(shellWord).join(' ')),
    ]),
  ),
];
