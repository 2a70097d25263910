import type { Code } from '../../src-shared/codes';
import { type PuppetVersion, versionName } from '../../src-shared/catalog';
import { compile } from '../compiler';
import { coreType, findBuiltin } from '../compiler/builtins';
import type { Compilation, Problem } from '../compiler/model';
import { DIALECTS } from '../compiler/settings';

/** The likeliest first. */
const ALTERNATIVES: Readonly<Record<PuppetVersion, readonly PuppetVersion[]>> = {
  3: ['7', '5', '4'],
  4: ['5', '6', '7', '3'],
  5: ['6', '7', '4', '3'],
  6: ['7', '5', '4', '3'],
  7: ['6', '5', '4', '3'],
  8: ['7', '6', '5', '4', '3'],
  9: ['8', '7', '6', '5', '4', '3'],
};

/** Errors that a step among Puppet 4, 5, 6 and 7 can bring or take away, besides unknown names. */
const BETWEEN_4_AND_7 = new Set<Code>([
  'syntax',
  'invalid-name',
  'invalid-expression',
  'misplaced-code',
  'duplicate-definition',
  'unknown-node',
  'bad-arguments',
  'overflow',
  'data-syntax',
]);

/** Each trial is a compile. Puppet 3, 7 and 8 are far enough apart to be tried for any error. */
function isWorthTrying(puppet: PuppetVersion, fault: Problem, { dialect, settings }: Compilation): boolean {
  const other = DIALECTS[puppet];
  if (puppet === '3' || puppet >= '7') return true;
  if (fault.code === 'unknown-function') return findBuiltin(fault.name, other) !== undefined;
  if (fault.code !== 'unknown-type') return BETWEEN_4_AND_7.has(fault.code);
  const name = fault.name.toLowerCase();
  const isNewDataType = dialect.dataTypes.get(name) === null && other.dataTypes.get(name) !== null;
  return isNewDataType || coreType(name, { puppet, bundled: settings.bundledTypes }) !== undefined;
}

/** Errors that would be no different elsewhere, or that are too slow to meet again. */
const NOT_THE_DIALECT = new Set<Code>([
  'limit',
  'memory-limit',
  'ruby-limit',
  'internal',
  'unsupported',
  'unreadable-file',
]);

const DATA_FILE = /\.(e?yaml|yml|json|conf)$/;

const isError = ({ severity }: Problem): boolean => severity === 'error';

function compilesAs(
  puppet: PuppetVersion,
  { environment, node, settings, clock }: Compilation,
  fault: Problem,
): boolean {
  const trial = compile(
    environment.tree,
    node,
    { ...settings, puppet, strict: undefined },
    { stopAtError: true },
  );
  clock.follow(trial.clock);
  // Puppet 3 knows nothing of Hiera 5, and a data file is not mended by going unread.
  const { file = '' } = fault.place;
  return !trial.problems.some(isError) && (!DATA_FILE.test(file) || trial.readSet.files.has(file));
}

/** Where code fails only because of the chosen Puppet, adds a hint that names the one it compiles with. */
export function withDialectHint(compilation: Compilation): Compilation {
  const { problems, dialect } = compilation;
  const first = problems.find(isError);
  if (!first || NOT_THE_DIALECT.has(first.code)) return compilation;
  const other = ALTERNATIVES[dialect.puppet].find(
    (puppet) => isWorthTrying(puppet, first, compilation) && compilesAs(puppet, compilation, first),
  );
  if (!other) return compilation;
  const message =
    `This fails only as ${versionName(dialect.puppet)}: the node compiles as ${versionName(other)}. ` +
    `If that is what it runs on, choose it in the top bar or with --puppet ${other}.`;
  const hint: Problem = { severity: 'hint', code: 'other-dialect', message, place: first.place, related: [] };
  return { ...compilation, problems: [...problems, hint] };
}
