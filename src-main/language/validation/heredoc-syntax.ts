import type { FileKind } from '../lexer/tokenize';

/** Parses a piece of code, such as the text of a heredoc, and gives the message of its first error. */
type FirstError = (text: string, kind: FileKind) => string | undefined;

/** Why `text` is not in the syntax that its heredoc names (`json`, `myapp+json`), if Puppet knows that syntax. */
export function syntaxFault(syntax: string, text: string, firstErrorIn: FirstError): string | undefined {
  const fault = faultIn(syntax.split('+').at(-1), text, firstErrorIn);
  return fault && `This heredoc's text is not valid ${syntax}: ${fault}`;
}

function faultIn(syntax: string | undefined, text: string, firstErrorIn: FirstError): string | undefined {
  switch (syntax) {
    case 'json':
      return jsonFault(text);
    case 'base64':
      return base64Fault(text);
    case 'pp':
      return firstErrorIn(text, 'manifest');
    case 'epp':
      return firstErrorIn(text, 'template');
    default:
      return undefined;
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
