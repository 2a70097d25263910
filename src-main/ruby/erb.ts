/** ERB with the trim mode `-`, as Puppet uses it. Translating here is many times faster than in the sandbox. */
export interface Template {
  /** A Ruby block that renders the template. Each line of it is the same line of the template. */
  readonly ruby: string;
  /** What the template gives, if it has no code at all. */
  readonly constant: string | undefined;
}

interface Part {
  readonly kind: 'text' | 'code' | 'value' | 'skipped';
  readonly text: string;
}

/** Blanks before `<%-` go only where they start a line, or follow another tag. */
const OPENING = /(?<=^|\n)[ \t]*<%-|<%[%=#-]?/g;
const BLANKS_AND_TRIM = /[ \t]*<%-/y;
const CLOSING = /-%>(?:\r?\n)?|%%>|%>/g;

export function translateErb(source: string): Template {
  const parts = split(source);
  const hasCode = parts.some(({ kind }) => kind === 'code' || kind === 'value');
  const texts = parts.filter(({ kind }) => kind === 'text').map(({ text }) => text);
  return {
    ruby: `class Puppet::Parser::TemplateWrapper; proc { _erbout = +''; ${parts.map(toRuby).join('')}\n_erbout }; end`,
    constant: hasCode ? undefined : texts.join(''),
  };
}

/** The template's code where it stands, with blanks for all else. A tag that is still open counts as code. */
export function codeOfErb(source: string): string {
  let code = '';
  let position = 0;
  for (let opening; (opening = nextOpening(source, position));) {
    const [tag] = opening;
    position = opening.index + tag.length;
    if (tag === '<%%') continue;
    const { closing = '', end } = readTag(source, position);
    if (tag !== '<%#')
      code += `${' '.repeat(position - code.length - 1)}\n${source.slice(position, end - closing.length)}`;
    position = end;
  }
  return code;
}

function split(source: string): Part[] {
  const parts: Part[] = [];
  let text = '';
  let position = 0;
  for (let opening; (opening = nextOpening(source, position));) {
    const [tag] = opening;
    text += source.slice(position, opening.index);
    position = opening.index + tag.length;
    if (tag === '<%%') {
      text += '<%';
      continue;
    }
    const { content, closing, end } = readTag(source, position);
    parts.push({ kind: 'text', text });
    // ERB prints what follows a tag that is never closed.
    if (closing === undefined) return [...parts, { kind: 'text', text: content }];
    parts.push({ kind: tag === '<%=' ? 'value' : tag === '<%#' ? 'skipped' : 'code', text: content });
    if (closing.endsWith('\n')) parts.push({ kind: 'skipped', text: '\n' });
    [text, position] = ['', end];
  }
  return [...parts, { kind: 'text', text: text + source.slice(position) }];
}

function nextOpening(source: string, position: number): RegExpExecArray | null {
  BLANKS_AND_TRIM.lastIndex = OPENING.lastIndex = position;
  return BLANKS_AND_TRIM.exec(source) ?? OPENING.exec(source);
}

function readTag(source: string, start: number): { content: string; closing?: string; end: number } {
  let content = '';
  let position = (CLOSING.lastIndex = start);
  for (let found; (found = CLOSING.exec(source));) {
    content += source.slice(position, found.index);
    position = CLOSING.lastIndex;
    if (found[0] !== '%%>') return { content, closing: found[0], end: position };
    content += '%>';
  }
  return { content: content + source.slice(position), end: source.length };
}

const lineBreaksOf = (text: string): string => text.replace(/[^\n]+/g, '');

function toRuby({ kind, text }: Part): string {
  switch (kind) {
    case 'text':
      return text && `_erbout.<< ${quoted(text)}.freeze${lineBreaksOf(text) || '; '}`;
    case 'value':
      return `_erbout.<<((${text}).to_s); `;
    case 'code':
      return text.endsWith('\n') ? text : `${text}; `;
    case 'skipped':
      return lineBreaksOf(text);
  }
}

/** JSON's escapes are Ruby's too, except for those of bytes that are not UTF-8. */
const quoted = (text: string): string =>
  JSON.stringify(text)
    .replace(/\\(?:\\|udc(\w\w))/g, (escape, byte?: string) => (byte ? `\\x${byte}` : escape))
    .replaceAll('#', '\\#');
