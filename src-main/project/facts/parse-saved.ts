import type { Json } from '../../../src-shared/catalog';
import { FailureError } from '../../../src-shared/failure';
import { readOrderedJson } from '../../../src-shared/json';
import { HieraError, parseJson, parseYaml, syntaxError } from '../../hiera';
import { SourceFile } from '../../language';
import { attempt } from '../../storage/disk-errors';
import { PuppetError, toOrderedJson } from '../../values';

/** JSON or YAML, whichever it is, with hashes in their order. A syntax error becomes a failure with `code`. */
export function parseSaved(path: string, text: string, code: string): Json {
  const source = new SourceFile(path, text);
  try {
    return /^\s*(?:\/[/*]|[[{]\s*["[{/])/.test(text) ? quickJson(source) : wholeYaml(source);
  } catch (error) {
    if (error instanceof HieraError) throw new FailureError(code, `${error.message}.`);
    if (error instanceof PuppetError)
      throw new FailureError(code, `${path} has a value that JSON cannot hold, such as .nan or .inf.`);
    throw error;
  }
}

function wholeYaml(source: SourceFile): Json {
  const { value, ignored } = parseYaml(source);
  if (ignored) throw syntaxError(source, ignored.start, 'this line is indented less than the first');
  return toOrderedJson(value);
}

function quickJson(source: SourceFile): Json {
  // The slower reader knows the line of an error, and takes comments.
  return attempt(() => readOrderedJson(source.text)) ?? toOrderedJson(parseJson(source).value);
}
