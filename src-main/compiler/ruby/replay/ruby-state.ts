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

const REOPENS_TYPE =
  /Type\.type\([^)]*\)\s*\.\s*(?:new(?:param|property)|auto\w+|ensurable|\w+_(?:eval|exec)|send)\b|\bnewtype\b[^\n]*\bparent\b/;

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

/** Loading it adds to, or inherits from, a resource type that another file defines. */
export const reopensType = (source: string): boolean => REOPENS_TYPE.test(source);

/** A template's instance variables and methods end with it, but whatever else it defines stays. */
export const templateKeepsState = (code: string): boolean =>
  CHANGES_SHARED.test(code) || PATCHES.test(code) || DECLARES.test(code.replace(/^def\s/gm, ''));

export interface Lesson {
  /** Stands for a question with its answer. */
  readonly number: number;
  /**
   * A path at which Ruby found nothing. Where it looks depends on the order in which code was really loaded,
   * so a compile that has not looked there may do so now.
   */
  readonly absentFile: string | undefined;
}

/** The answers that Ruby remembered at some moment of some compile: the first `count` of its lessons. */
export interface Knowledge {
  readonly lessons: readonly Lesson[];
  readonly count: number;
}

/**
 * What an interpreter would hold by now, had it run every request of this compile. A request does what it
 * did before if the ids are equal and this state covers the knowledge that it had then.
 */
export class RubyState {
  /** Stands for what changes how other code runs. Undefined once code has run that keeps state of its own. */
  id: string | undefined;
  /** What a real interpreter has to require before it can stand for this state. */
  readonly libraries: string[] = [];
  private readonly loaded = new Set<string>();
  private readonly changes = new Set<string>();
  private readonly lessons: Lesson[] = [];
  private readonly learnt = new Set<number>();
  /** How many lessons of another compile are known to have been learnt here too. */
  private readonly shared = new WeakMap<readonly Lesson[], number>();

  constructor(start: string | undefined) {
    this.id = start;
  }

  get knowledge(): Knowledge {
    return { lessons: this.lessons, count: this.lessons.length };
  }

  /** Says whether the answer was new. */
  learn(lesson: Lesson): boolean {
    if (this.learnt.has(lesson.number)) return false;
    this.learnt.add(lesson.number);
    this.lessons.push(lesson);
    return true;
  }

  covers({ lessons, count }: Knowledge, lookFor: (file: string) => void): boolean {
    let shared = this.shared.get(lessons) ?? 0;
    for (let lesson = lessons[shared]; lesson && shared < count; lesson = lessons[++shared]) {
      if (lesson.absentFile !== undefined && !this.learnt.has(lesson.number)) lookFor(lesson.absentFile);
      if (!this.learnt.has(lesson.number)) break;
    }
    this.shared.set(lessons, shared);
    return shared >= count;
  }

  /** False where an interpreter that had run every request would have the file already. */
  load(file: string): boolean {
    const isNew = !this.loaded.has(file);
    this.loaded.add(file);
    return isNew;
  }

  require(library: string): void {
    if (this.change(`require ${library}`)) this.libraries.push(library);
  }

  /** Ruby has its own object for a variable of this name. */
  keep(variable: string): void {
    this.change(`keep ${variable}`);
  }

  loseTrack(): void {
    this.id = undefined;
  }

  private change(description: string): boolean {
    if (this.changes.has(description)) return false;
    this.changes.add(description);
    this.id &&= hash('sha1', `${this.id} ${description}`, 'base64');
    return true;
  }
}
