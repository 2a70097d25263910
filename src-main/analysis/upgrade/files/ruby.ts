/** What a module's Ruby uses, and the Ruby or the API that comes with a newer Puppet no longer has. */
import {
  AndNode,
  CallNode,
  ConstantPathNode,
  ConstantReadNode,
  ConstantWriteNode,
  DefinedNode,
  DefNode,
  IfNode,
  type Node,
  OrNode,
  StringNode,
  UnlessNode,
} from '@ruby/prism/src/nodes.js';
import { type PuppetVersion, versionName } from '../../../../src-shared/catalog';
import type { UpgradeFinding } from '../../../../src-shared/upgrade';
import { editOf, type Span, textOf } from '../../../language';
import { nodesBelow, parseRuby, placedErb, placedRuby } from '../../../ruby/parse';
import type { ListedFile } from '../../validate';
import { NEWER_RUBY } from '../causes';
import { findingAt, type Readings, wholeFile, withFix } from './finding';

interface Removal {
  /** The first Puppet that comes without it. */
  readonly since: PuppetVersion;
  /** `Constant`, `Constant.method`, `.method` of anything, or `require name`. */
  readonly names: readonly string[];
  readonly instead?: string;
  /** For the last word of the name, where every Ruby takes that to mean the same. */
  readonly renamed?: string;
}

const REMOVALS: readonly Removal[] = [
  { since: '4', names: ['require iconv'], instead: 'String#encode' },
  { since: '5', names: ['Config::CONFIG'], instead: 'RbConfig::CONFIG' },
  { since: '7', names: ['BigDecimal.new'], instead: 'BigDecimal()' },
  { since: '8', names: ['File.exists?', 'Dir.exists?', 'FileTest.exists?'], renamed: 'exist?' },
  { since: '8', names: ['Fixnum', 'Bignum'], renamed: 'Integer' },
  { since: '8', names: ['TRUE'], renamed: 'true' },
  { since: '8', names: ['FALSE'], renamed: 'false' },
  { since: '8', names: ['NIL'], renamed: 'nil' },
  { since: '8', names: ['URI.escape', 'URI.encode'], instead: 'URI::DEFAULT_PARSER.escape' },
  { since: '8', names: ['URI.unescape', 'URI.decode'], instead: 'URI::DEFAULT_PARSER.unescape' },
  { since: '8', names: ['Random::DEFAULT'], instead: 'Random' },
  { since: '8', names: ['ENV.index'], renamed: 'key' },
  { since: '8', names: ['.untaint', '.tainted?'] },
  { since: '8', names: ['PSON', '.to_pson'], instead: 'JSON' },
  {
    since: '8',
    names: ['require webrick', 'require xmlrpc/client', 'require net/telnet'],
    instead: 'its gem',
  },
];

/** Empty for anything but a constant. */
function constantOf(node: Node | null): string {
  if (node instanceof ConstantReadNode) return node.name;
  if (!(node instanceof ConstantPathNode)) return '';
  return node.parent ? `${constantOf(node.parent)}::${node.name}` : (node.name ?? '');
}

/** What a node uses, as the table writes it. */
function namesAt(node: Node): string[] {
  if (!(node instanceof CallNode)) return [constantOf(node)];
  const [argument] = node.arguments_?.arguments_ ?? [];
  if (node.name === 'require' && argument instanceof StringNode)
    return [`require ${argument.unescaped.value}`];
  return node.receiver ? [`${constantOf(node.receiver)}.${node.name}`, `.${node.name}`] : [];
}

const asksAboutRuby = (node: Node): boolean =>
  node instanceof DefinedNode ||
  constantOf(node) === 'RUBY_VERSION' ||
  (node instanceof CallNode && ['respond_to?', 'const_defined?', 'method_defined?'].includes(node.name));

/** Whether all below this node runs only after a look at which Ruby it is. */
function isGuard(node: Node): boolean {
  if (node instanceof DefinedNode) return true;
  const isBranch = node instanceof IfNode || node instanceof UnlessNode;
  const condition = isBranch
    ? node.predicate
    : (node instanceof AndNode || node instanceof OrNode) && node.left;
  return condition && [...nodesBelow(condition)].some(asksAboutRuby);
}

const lastWordOf = (name: string): string => name.split(/[ .:]/).at(-1) ?? name;

function syntaxErrorIn({ source }: Span): UpgradeFinding[] {
  const error = parseRuby(source.text)?.firstError;
  if (!error) return [];
  const start = Buffer.from(source.text).toString('utf8', 0, error.location.startOffset).length;
  const message = 'This is a syntax error in any Ruby after 1.8.';
  return [findingAt({ source, start, end: start }, NEWER_RUBY.id, 'fails', message)];
}

export function removedRubyIn(file: ListedFile, { today, target }: Readings): UpgradeFinding[] {
  const whole = wholeFile(today, file.path);
  const [from, to] = [today.dialect.puppet, target.dialect.puppet];
  const errors = from === '3' && file.kind === 'ruby' ? syntaxErrorIn(whole) : [];
  const removals = new Map(
    REMOVALS.filter(({ since }) => from < since && since <= to)
      .flatMap((removal) => removal.names.map((name) => [name, removal] as const))
      .filter(([name]) => whole.source.text.includes(lastWordOf(name))),
  );
  if (removals.size === 0) return errors;

  const { nodes, spanOf } = (file.kind === 'erb' ? placedErb : placedRuby)(whole);
  const guarded = new Set(nodes.filter(isGuard).flatMap((guard) => [...nodesBelow(guard)]));
  const broughtBack = new Set(
    nodes.flatMap((node) =>
      node instanceof ConstantWriteNode || (node instanceof DefNode && constantOf(node.receiver))
        ? node.name
        : [],
    ),
  );
  const found = nodes.flatMap((node) => {
    const name = namesAt(node).find((each) => removals.has(each));
    const removal = name === undefined ? undefined : removals.get(name);
    if (!name || !removal || guarded.has(node) || broughtBack.has(lastWordOf(name))) return [];
    const { since, renamed, instead = renamed } = removal;
    const subject = name.replace(/^\./, '').replace(/^require /, 'The library ');
    const message = `${subject} is gone since ${versionName(since)}.${instead ? ` Use ${instead}.` : ''}`;
    const finding = findingAt(spanOf(node.location), NEWER_RUBY.id, 'fails', message);
    const word = spanOf((node instanceof CallNode && node.messageLoc) || node.location);
    return renamed && textOf(word) === lastWordOf(name)
      ? withFix(finding, `Write ${renamed}`, editOf(word, renamed))
      : finding;
  });
  return [...errors, ...found];
}
