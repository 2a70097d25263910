import type { Code } from '../../src-shared/codes';
import type { PuppetVersion } from '../../src-shared/catalog';
import { compile } from '../compiler';
import type { Compilation, Problem } from '../compiler/model';

/** The nearest first. */
const ALTERNATIVES: Readonly<Record<PuppetVersion, readonly PuppetVersion[]>> = {
  3: ['7'],
  7: ['3'],
  8: ['7', '3'],
};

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
  { environment, node, settings }: Compilation,
  fault: Problem,
): boolean {
  const { problems, readSet } = compile(
    environment.tree,
    node,
    { ...settings, puppet, strict: undefined },
    { stopAtError: true },
  );
  // Puppet 3 knows nothing of Hiera 5, and a data file is not mended by going unread.
  const { file = '' } = fault.place;
  return !problems.some(isError) && (!DATA_FILE.test(file) || readSet.files.has(file));
}

/** Where code fails only because of the chosen Puppet, adds a hint that names the one it compiles with. */
export function withDialectHint(compilation: Compilation): Compilation {
  const { problems, dialect } = compilation;
  const first = problems.find(isError);
  if (!first || NOT_THE_DIALECT.has(first.code)) return compilation;
  const other = ALTERNATIVES[dialect.puppet].find((puppet) => compilesAs(puppet, compilation, first));
  if (!other) return compilation;
  const message =
    `This fails only as Puppet ${dialect.puppet}: the node compiles as Puppet ${other}. ` +
    `If that is what it runs on, choose it in the top bar or with --puppet ${other}.`;
  const hint: Problem = { severity: 'hint', code: 'other-dialect', message, place: first.place, related: [] };
  return { ...compilation, problems: [...problems, hint] };
}
