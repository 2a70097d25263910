import { createHash, createHmac } from 'node:crypto';
import { detailLines } from '../../../src-shared/diff/details';
import type { Change, TracedChange } from '../../../src-shared/diff/change';
import { summaryOf } from '../../../src-shared/diff/wording';
import { bytesOfString } from '../../source';
import { identityOf } from './problems';
import type { Sides } from './side';
import { escapeRegExp } from './values';

/** Gives the same key to changes that differ only in their node's own name or address. */
export class Fingerprints {
  private readonly labels = new Map<string, string>();
  private readonly ownNames: RegExp;

  /** With a `salt`, a key also changes when a masked value does, and tells nothing about it to whoever lacks the salt. */
  constructor(
    { from, to }: Sides,
    private readonly salt?: string,
  ) {
    for (const [label, value] of [...from.ownNames, ...to.ownNames]) this.labels.set(value, label);
    const alternatives = [...this.labels.keys()].filter(Boolean).sort((a, b) => b.length - a.length);
    const escaped = alternatives.map(escapeRegExp);
    this.ownNames = new RegExp(`(?<![a-zA-Z0-9])(?:${escaped.join('|') || '(?!)'})(?![a-zA-Z0-9])`, 'g');
  }

  of(shown: Change, unmasked: Change): Pick<TracedChange, 'key' | 'genericSummary'> {
    const summary = summaryOf(shown);
    const generic = this.generic(summary);
    const hash = this.salt === undefined ? createHash('sha256') : createHmac('sha256', this.salt);
    const content = this.contentOf(this.salt === undefined ? shown : unmasked);
    const key = hash
      .update(bytesOfString(this.generic(`${shown.type}\n${content}`)))
      .digest('hex')
      .slice(0, 20);
    return generic === summary ? { key } : { key, genericSummary: generic };
  }

  /** Only the changed lines count: the rest of a file may well differ from node to node. */
  private contentOf(fact: Change): string {
    if (fact.type === 'problem') return `${fact.kind} ${identityOf(fact.diagnostic)}`;
    const changed = detailLines(fact, 0).filter(({ sign }) => sign === '+' || sign === '-');
    return [summaryOf(fact), ...changed.map(({ sign, text }) => sign + text)].join('\n');
  }

  private generic(text: string): string {
    return text.replace(this.ownNames, (name) => `‹${this.labels.get(name)}›`);
  }
}
