export interface ProsePart {
  kind: 'text' | 'code' | 'ref';
  text: string;
}

/** Code in backticks, or a reference whose title may hold one more level of brackets. */
const MARKED = /(`[^`\n]+`|\b[A-Z]\w*(?:::[A-Z]\w*)*\[(?:[^[\]\n]|\[[^[\]\n]*\])+\])/;

export function proseParts(message: string): ProsePart[] {
  return message.split(MARKED).flatMap((text, index): ProsePart[] => {
    if (index % 2 === 0) return text ? [{ kind: 'text', text }] : [];
    return [text.startsWith('`') ? { kind: 'code', text: text.slice(1, -1) } : { kind: 'ref', text }];
  });
}
