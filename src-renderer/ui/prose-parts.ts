export interface ProsePart {
  kind: 'text' | 'code' | 'ref' | 'place';
  text: string;
}

const CODE = /`[^`\n]+`/;
/** Its title may hold one more level of brackets. */
const REF = /\b[A-Z]\w*(?:::[A-Z]\w*)*\[(?:[^[\]\n]|\[[^[\]\n]*\])+\]/;
const PLACE = /\([^\s()]+:\d+\)/;
const MARKED = new RegExp(`(${CODE.source})|(${REF.source})|(${PLACE.source})`);

/** The order in which `split` gives the text between matches, and the groups of each. */
const KINDS = ['text', 'code', 'ref', 'place'] as const;

export function proseParts(message: string): ProsePart[] {
  return message.split(MARKED).flatMap((text, index): ProsePart[] => {
    const kind = KINDS[index % KINDS.length];
    return text && kind
      ? [{ kind, text: kind === 'code' || kind === 'place' ? text.slice(1, -1) : text }]
      : [];
  });
}
