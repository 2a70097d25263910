import { shortModuleName } from '../metadata';
import { lastGiven, REF_OPTIONS } from './declaration';
import { parsePlainPuppetfile, type Argument, type Call } from './puppetfile-syntax';

type Span = NonNullable<Argument['span']>;

/** The options that say what kind of thing a git ref is. `:ref` and `:version` take any. */
const REF_KINDS = ['branch', 'tag', 'commit'] as const;
export type RefKind = (typeof REF_KINDS)[number];

const quoted = (text: string): string => `'${text.replace(/['\\]/g, '\\$&')}'`;

const replaced = (text: string, { start, end }: Span, by: string): string =>
  text.slice(0, start) + by + text.slice(end);

function editedCall(text: string, call: Call, version: string, kind: RefKind | undefined): string {
  const { args, options } = call;
  const after = (argument: Argument | undefined, addition: string): string => {
    const end = argument?.span?.end ?? text.length;
    return replaced(text, { start: end, end }, addition);
  };
  const inForce = lastGiven(call, [...REF_OPTIONS, 'checksum']);
  const { span, keySpan } = (inForce && options.get(inForce)) ?? {};
  if (span && keySpan) {
    const edited = replaced(text, span, quoted(version));
    const oldKind = REF_KINDS.find((each) => each === inForce);
    if (!kind || !oldKind) return edited;
    return replaced(edited, keySpan, text.slice(keySpan.start, keySpan.end).replace(oldKind, kind));
  }
  const source = options.get('git') ?? options.get('source');
  if (source) return after(source, `, :ref => ${quoted(version)}`);
  const [first, last] = [args[1]?.span, args.at(-1)?.span];
  if (first && last) return replaced(text, { start: first.start, end: last.end }, quoted(version));
  return after(args[0], `, ${quoted(version)}`);
}

/**
 * A Puppetfile's text with one module at another version or git ref, and everything else as it was. A module
 * that it lacks is added under `title`. Undefined if the file is a program.
 */
export function withVersion(
  text: string,
  title: string,
  version: string,
  kind?: RefKind,
): string | undefined {
  const calls = parsePlainPuppetfile(text);
  if (!calls) return undefined;
  const name = shortModuleName(title);
  const call = calls.find(
    (each) => each.name === 'mod' && shortModuleName(each.args[0]?.text ?? '') === name,
  );
  if (call) return editedCall(text, call, version, kind);
  const lineEnd = text.includes('\r\n') ? '\r\n' : '\n';
  const gap = text === '' || text.endsWith('\n') ? '' : lineEnd;
  return `${text}${gap}mod ${quoted(title)}, ${quoted(version)}${lineEnd}`;
}
