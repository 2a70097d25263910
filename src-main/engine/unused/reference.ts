/** What a piece of code or data may name. Where it is in doubt, it names more, so that less is called unused. */

/**
 * `class` is also for defined types, `type` is for a resource type or provider, and `key` for Hiera's.
 * A `path` is as code writes it, and a `link-target` is a path in the tree.
 */
export type NameKind = 'module' | 'class' | 'function' | 'type' | 'path' | 'link-target' | 'key';

/** Stands in a name for a part that is computed, and so may be any text. */
export const GAP = '\0';

export interface Name {
  readonly kind: NameKind;
  readonly text: string;
  /** The name is whatever other files put in the slot `text`. See `Supplies`. */
  readonly isSlot?: true;
}

export interface Reference extends Name {
  readonly line?: number | undefined;
}

export const hasGap = (text: string): boolean => text.includes(GAP);

export const isQualified = (text: string): boolean => text.includes('::') || text.includes('/');

export function fits(pattern: string, name: string): boolean {
  const [first = '', ...rest] = pattern.split(GAP);
  const last = rest.pop();
  if (last === undefined) return name === first;
  if (!name.startsWith(first)) return false;
  let end = first.length;
  for (const part of rest) {
    const at = name.indexOf(part, end);
    if (at < 0) return false;
    end = at + part.length;
  }
  return name.length - last.length >= end && name.endsWith(last);
}

/** What `text` names where it is known to stand for something of that kind. */
export function namesOfKind(kind: NameKind, text: string): Name[] {
  if (kind === 'path') return pathsIn(text);
  const name = text.replace(/^::/, '').toLowerCase();
  const [module = '', inner] = name.split('::');
  // A qualified name needs its module. So does a key, which that module's own data may answer.
  const owner: Name[] = inner === undefined || hasGap(module) ? [] : [{ kind: 'module', text: module }];
  if (kind !== 'key') return [{ kind, text: name }, ...owner];
  // A dotted key digs into the value of its first part, and a quoted one has dots of its own.
  const root = /^(["'])(.*?)\1/.exec(text)?.[2] ?? text.split('.')[0] ?? '';
  return [{ kind, text }, { kind, text: root }, ...owner];
}

/** Longer than any name or path. */
const LONGEST_NAME = 1024;
const LOADED_FILE = /\.(erb|epp|e?yaml|yml|json)$/;

/** What a string may name when nothing tells what it is for. It can be handed on, and end up as any name. */
export function namesInText(written: string): Name[] {
  if (written.length > LONGEST_NAME || written.includes('\n')) return [];
  const text = written.replace(/%[sd]/g, GAP).replace(/::$/, `::${GAP}`);
  if (text.includes('/')) {
    const isPath = !text.startsWith(GAP) || LOADED_FILE.test(text) || MODULE_FOLDER.test(text);
    return isPath ? pathsIn(text) : [];
  }
  if (hasGap(text) && !(text.includes('::') && /\w/.test(text)))
    return LOADED_FILE.test(text) && !/\.e(rb|pp)$/.test(text) ? [{ kind: 'path', text }] : [];
  // A string such as `Class[Ntp]` is a reference, and `ntp::servers` may be a variable of its class.
  const name = /^class\[['"]?(.*?)['"]?\]$/i.exec(text)?.[1] ?? text;
  const scope = name.slice(0, Math.max(name.lastIndexOf('::'), 0));
  return [
    ...(['class', 'function', 'type', 'key'] as const).flatMap((kind) => namesOfKind(kind, name)),
    ...(scope && !hasGap(name) ? namesOfKind('class', scope) : []),
    ...(LOADED_FILE.test(text) ? pathsIn(text) : []),
  ];
}

const ADDRESS = /^puppet:\/\/[^/]*(?:\/modules\b)?\/*([^/]*)(.*)/;
const MODULE_FOLDER = /([^/]*)\/(files|templates|lib)(\/.*)?$/;

/** A module's file is spelt `module/name`, or with its folder, `module/files/name`. */
function pathsIn(written: string): Name[] {
  const text = written.replace(/\/+$/, '');
  const paths = (...texts: string[]): Name[] => texts.map((each) => ({ kind: 'path', text: each }));
  const inModule = (module: string, rest: string): Name[] =>
    hasGap(module)
      ? paths(`${module}/${rest}`)
      : [{ kind: 'module', text: module }, ...paths(`${module}/${rest}`)];

  const [address, served = '', below = ''] = ADDRESS.exec(text) ?? [];
  if (address !== undefined) {
    const path = `files${below.replace(/\/+/g, '/')}`;
    // What is computed may hold slashes of its own.
    return inModule(served || GAP, hasGap(served) ? `files${GAP}${below}` : path);
  }
  const [, module, folder = '', rest = ''] = MODULE_FOLDER.exec(text) ?? [];
  const [first = '', ...others] = text.split('/');
  const tails = LOADED_FILE.test(text) ? others.map((_, at) => others.slice(at).join('/')) : [];
  return [
    ...(first && others.length > 0 ? inModule(first, others.join('/')) : paths(text)),
    ...(module === undefined ? [] : inModule(/^\.*$/.test(module) ? GAP : module, folder + rest)),
    // A server knows the codebase's folders by a longer path.
    ...(first === '' ? paths(...tails.filter((tail) => tail.includes('/') && !tail.startsWith(GAP))) : []),
  ];
}

/** For a file that Catwalk has no parser for, or that its parser refuses: every word may be a name. */
export const referencesInWords = (text: string, isName: (word: string) => boolean): Reference[] =>
  text.split('\n').flatMap((line, index) =>
    (line.replace(/[$#%]\{[^}]*\}/g, GAP).match(/[\w:/.\0-]+/g) ?? [])
      .filter(isName)
      .flatMap(namesInText)
      .map((name) => ({ ...name, line: index + 1 })),
  );
