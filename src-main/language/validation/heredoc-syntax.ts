import { isError } from '../../../src-shared/diagnostic';
import type { Grammar } from '../grammar';
import { parseEpp, parseManifest } from '../parse';
import { SourceFile } from '../span';

type Checker = (text: string, grammar: Grammar) => string | undefined;

const checkerUsing =
  (parse: typeof parseManifest): Checker =>
  (text, grammar) =>
    parse(new SourceFile('', text), grammar).diagnostics.find(isError)?.message;

/** Heredocs inside a heredoc's code are checked too, but only this deep. */
const MAX_DEPTH = 4;
let depth = 0;

function checkerFor(syntax: string | undefined): Checker | undefined {
  switch (syntax) {
    case 'json':
      return jsonFault;
    case 'base64':
      return base64Fault;
    case 'pp':
      return checkerUsing(parseManifest);
    case 'epp':
      return checkerUsing(parseEpp);
    default:
      return undefined;
  }
}

/** Why `text` is not in the syntax that its heredoc names (`json`, `myapp+json`), if Puppet knows that syntax. */
export function heredocFault(syntax: string, text: string, grammar: Grammar): string | undefined {
  const checker = checkerFor(syntax.split('+').at(-1));
  if (!checker || depth >= MAX_DEPTH) return undefined;
  depth += 1;
  try {
    const fault = checker(text, grammar);
    return fault && `This heredoc's text is not valid ${syntax}: ${fault}`;
  } finally {
    depth -= 1;
  }
}

function jsonFault(text: string): string | undefined {
  try {
    JSON.parse(text);
    return undefined;
  } catch (error) {
    return error instanceof Error ? error.message : String(error);
  }
}

function base64Fault(text: string): string | undefined {
  const joined = text.replace(/[\r\n]/g, '');
  if (!/^[A-Za-z0-9+/]*={0,2}$/.test(joined)) return 'it holds a character that Base64 does not use';
  return joined.length % 4 === 0 ? undefined : 'its length is not a multiple of four';
}
