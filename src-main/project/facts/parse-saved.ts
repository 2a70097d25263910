import type { Json } from '../../../src-shared/catalog';
import { FailureError } from '../../../src-shared/failure';
import { readJson } from '../../../src-shared/json';
import { HieraError, parseJson, parseYaml, syntaxError } from '../../hiera';
import { SourceFile } from '../../language';
import { attempt } from '../../storage/disk-errors';
import { PuppetError, toJson } from '../../values';

/** JSON or YAML, whichever it is. A syntax error becomes a failure with `code`. */
export function parseSaved(path: string, text: string, code: string, write = toJson): Json {
  const source = new SourceFile(path, text);
  try {
    return /^\s*(?:\/[/*]|[[{]\s*["[{/])/.test(text) ? quickJson(source, write) : wholeYaml(source, write);
  } catch (error) {
    if (error instanceof HieraError) throw new FailureError(code, `${error.message}.`);
    if (error instanceof PuppetError)
      throw new FailureError(code, `${path} has a value that JSON cannot hold, such as .nan or .inf.`);
    throw error;
  }
}

function wholeYaml(source: SourceFile, write: typeof toJson): Json {
  const { value, ignored } = parseYaml(source);
  if (ignored) throw syntaxError(source, ignored.start, 'this line is indented less than the first');
  return write(value);
}

function quickJson(source: SourceFile, write: typeof toJson): Json {
  // The slower reader knows the line of an error, takes comments, and keeps the order of such keys.
  const quick = /"\d+"\s*:/.test(source.text) ? undefined : attempt(() => readJson(source.text));
  return quick ?? write(parseJson(source).value);
}
