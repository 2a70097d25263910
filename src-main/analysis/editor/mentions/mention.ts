import type { SourceFile, Span } from '../../../language';
import type { Scope } from '../scopes';

/** The class or resource type that an attribute belongs to. */
export interface Owner {
  readonly kind: 'class' | 'type';
  readonly name: string;
}

/** What a name says, as far as its own file can tell. `resolve` works out the rest. */
export type Referent =
  /** A `type` is a define, a Ruby type or a data type: they share one set of names. */
  | { readonly kind: 'class' | 'type' | 'function' | 'key'; readonly name: string }
  /** The `ntp` in the Hiera key `ntp::servers`. */
  | { readonly kind: 'class-of-key'; readonly name: string }
  /** With no scope, it is read by an ERB template and belongs to whatever renders that. */
  | { readonly kind: 'variable'; readonly name: string; readonly scope: Scope | undefined }
  | { readonly kind: 'attribute'; readonly name: string; readonly owner: Owner }
  | { readonly kind: 'template-argument'; readonly name: string; readonly template: string }
  /** A title that is computed stands here as it is written. */
  | { readonly kind: 'resource'; readonly name: string; readonly type: string }
  | {
      readonly kind: 'file';
      readonly name: string;
      readonly folder: 'files' | 'templates';
      readonly scope?: Scope;
    };

/** One place where something is named. */
export interface Mention {
  readonly target: Referent;
  /** What a rename replaces: without quotes, `$`, a leading `::` or, for a variable, its class. */
  readonly span: Span;
  /** Where the cursor counts as being on it. Undefined for a part of a longer name. */
  readonly extent: Span | undefined;
  readonly defines: boolean;
}

export const normalName = (name: string): string => name.replace(/^::/, '').toLowerCase();

export const leafOf = (name: string): string => name.slice(name.lastIndexOf(':') + 1);

/** `a::b` for `a::b::c`; empty for `c` and `::c`. */
export const qualifierOf = (name: string): string =>
  normalName(name.slice(0, Math.max(name.lastIndexOf('::'), 0)));

/** Gathers the mentions of one file. */
export class Mentions {
  readonly found: Mention[] = [];

  constructor(private readonly source: SourceFile) {}

  span(start: number, length: number): Span {
    return { source: this.source, start, end: start + length };
  }

  add(target: Referent, span: Span, { extent = span, defines = false } = {}): void {
    this.found.push({ target, span, extent, defines });
  }

  /** `written` stands at `start`, perhaps with a leading `::`. */
  name(kind: 'class' | 'type' | 'function', written: string, start: number, extent?: Span): void {
    const name = normalName(written);
    const span = this.span(start + written.length - name.length, name.length);
    this.add({ kind, name }, span, { extent: extent ?? this.span(start, written.length) });
  }

  variable(name: string, start: number, scope: Scope | undefined, extent: Span, defines = false): void {
    this.qualified(
      { kind: 'variable', name, scope },
      { kind: 'class', name: qualifierOf(name) },
      start,
      extent,
      defines,
    );
  }

  /** A dotted key digs into the value of its first part. */
  key(written: string, start: number, extent: Span, defines = false): void {
    const name = defines ? written : written.replace(/\..*/s, '');
    this.qualified({ kind: 'key', name }, { kind: 'class-of-key', name }, start, extent, defines);
  }

  private qualified(target: Referent, owner: Referent, start: number, extent: Span, defines: boolean): void {
    const leaf = leafOf(target.name);
    const leafStart = start + target.name.length - leaf.length;
    this.add(target, this.span(leafStart, leaf.length), { extent, defines });
    const { length } = qualifierOf(target.name);
    if (length === 0) return;
    this.found.push({
      target: owner,
      span: this.span(leafStart - 2 - length, length),
      extent: undefined,
      defines: false,
    });
  }
}
