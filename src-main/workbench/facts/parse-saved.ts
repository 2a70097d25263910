import type { Json } from '../../../src-shared/catalog';
import { FailureError } from '../../../src-shared/failure';
import { readJson } from '../../../src-shared/json';
import { HieraError } from '../../hiera/error';
import { syntaxError } from '../../hiera/formats/document';
import { parseJson } from '../../hiera/formats/json';
import { parseYaml } from '../../hiera/formats/yaml';
import { SourceFile } from '../../language/span';
import { PuppetError } from '../../values/error';
import { toJson } from '../../values/json';

/** JSON or YAML, whichever it is. A syntax error becomes a failure with `code`. */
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
  return toJson(value);
}

function quickJson(source: SourceFile): Json {
  try {
    return readJson(source.text);
  } catch {
    // The slower reader knows the line, and takes comments.
    return toJson(parseJson(source).value);
  }
}
