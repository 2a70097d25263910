import { hash } from 'node:crypto';

const COMMENTS = /^\s*#.*$/gm;
const DOCUMENTATION = /<<[-~]?(['"]?)([A-Z_]+)\1[^]*?^\s*\2\b/gm;
const ASSIGNS = String.raw`\s*(?:<<|(?:\[[^\]\n]*\]\s*)*(?:\|\||&&|[-+*|])?=(?![=~>])|\.(?:push|add|store|concat|merge!|update)\b)`;
const CHANGES_SHARED = new RegExp(
  String.raw`@@|\bThread\.current|\b(?:ENV|Puppet)\[.*\]\s*=[^=~]|\$[a-z]\w*${ASSIGNS}|\b[A-Z][A-Z_]{2,}(?!\s*=)${ASSIGNS}`,
);
const CHANGES_OWN = new RegExp(String.raw`@\w+${ASSIGNS}|instance_variable_set`);
const PATCHES =
  /define_(?:singleton_)?method|(?:class|module)_(?:eval|exec)|const_set|alias_method|\.(?:include|prepend|extend)[ (]+[A-Z]/;
const DECLARES =
  /(?:^|;)\s*(?:class|module)\s+(?!Puppet::Parser::Functions\s*$)[A-Z:<]|^def\s|^\s*[A-Z]\w*\s*=[^=~]/m;

/** What a piece of Ruby can do to the code that runs after it, judged from its text and erring towards yes. */
export interface Influence {
  /** Loading it defines classes, constants or methods for others to use. */
  readonly declares: boolean;
  /** Running it may leave something behind, so that the same call could give another result. */
  readonly keepsState: boolean;
}

export function influenceOfFile(source: string): Influence {
  const code = source.replace(DOCUMENTATION, '').replace(COMMENTS, '');
  return {
    declares: DECLARES.test(code) || PATCHES.test(code),
    keepsState: CHANGES_SHARED.test(code) || CHANGES_OWN.test(code),
  };
}

/** A template's instance variables and methods end with it, but whatever else it defines stays. */
export const templateKeepsState = (code: string): boolean =>
  CHANGES_SHARED.test(code) || PATCHES.test(code) || DECLARES.test(code.replace(/^def\s/gm, ''));

/**
 * What an interpreter would hold by now, had it run every request of this compile: the code that was
 * loaded and the answers that it remembers. Equal ids mean that the same request does the same thing.
 */
export class RubyState {
  /** Undefined once code has run that keeps state of its own, which the id cannot account for. */
  id: string | undefined;
  /** What a real interpreter has to require before it can stand for this state. */
  readonly libraries: string[] = [];
  private readonly learnt = new Set<string>();

  constructor(start: string | undefined) {
    this.id = start;
  }

  /** Says whether the question was new. */
  learn(question: string, answer: string | undefined): boolean {
    if (this.learnt.has(question)) return false;
    this.learnt.add(question);
    this.id = this.id && answer && hash('sha1', `${this.id} ${question} ${answer}`, 'base64');
    return true;
  }

  require(library: string): void {
    if (!this.libraries.includes(library)) this.libraries.push(library);
  }

  loseTrack(): void {
    this.id = undefined;
  }
}
