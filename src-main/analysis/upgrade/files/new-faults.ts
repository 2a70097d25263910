/** What `validate` has against the files under the newer Puppet, and not under today's. */
import type { Code } from '../../../../src-shared/codes';
import { type Diagnostic, isError } from '../../../../src-shared/diagnostic';
import type { UpgradeFinding } from '../../../../src-shared/upgrade';
import { placeOnly } from '../../../compiler';
import { parseFile } from '../../../compiler/loading';
import { placeOf, walk } from '../../../language';
import { filesOf, type ListedFile, validate } from '../../validate';
import { TYPES_AND_AGENT } from '../causes';
import { bareWordFix, namesResourceType } from '../source-scan';
import { loses, type Readings } from './finding';

const CAUSE_OF_CODE: Partial<Record<Code, string>> = {
  'unknown-function': 'functions',
  'unknown-type': TYPES_AND_AGENT.id,
  'unknown-parameter': TYPES_AND_AGENT.id,
  'unknown-class': 'relative-names',
  'unknown-file': 'template-folder',
  'duplicate-definition': 'repeated-classes',
};

const keyOf = ({ file, line, column, code }: Diagnostic): string => `${file}:${line}:${column} ${code}`;

/** An unknown name in a third party's module is only a warning to `validate`. */
const wouldFail = (fault: Diagnostic): boolean => isError(fault) || fault.code in CAUSE_OF_CODE;

/** Whether the unknown type is a word that today's Puppet takes for a string. */
function asBareWord(finding: UpgradeFinding, { today }: Readings): UpgradeFinding {
  const program = parseFile(today.tree, finding.file ?? '', 'manifest', today.dialect.grammar)?.program;
  let result = finding;
  if (program)
    walk(program, (node, ancestors) => {
      if (node.kind !== 'type-name' || namesResourceType(node, ancestors.at(-1))) return;
      const { line, column } = placeOf(node);
      if (line === finding.line && column === finding.column)
        result = { ...finding, cause: 'capitalised-words', ...bareWordFix(node) };
    });
  return result;
}

/** `mask` takes the secrets out of messages. */
export function newFaults(
  readings: Readings,
  files: readonly ListedFile[],
  mask: (faults: Diagnostic[]) => Diagnostic[],
): { findings: UpgradeFinding[]; unchecked: string[] } {
  const { today, target } = readings;
  const after = validate(target, files, { pastErrors: true });
  const faults = after.diagnostics.filter(wouldFail);
  const atFault = new Set(faults.map(({ file }) => file));
  const suspects = filesOf(today).filter(({ path }) => atFault.has(path));
  const known = new Set(
    validate(today, suspects, { pastErrors: true }).diagnostics.filter(wouldFail).map(keyOf),
  );
  const isCode = new Set(
    files.flatMap(({ kind, path }) => (kind === 'manifest' || kind === 'epp' ? path : [])),
  );
  const findings = mask(faults.filter((fault) => !known.has(keyOf(fault)))).map((fault) => {
    const { code, file = '', message } = fault;
    const cause = isCode.has(file) ? (CAUSE_OF_CODE[code] ?? 'syntax') : 'hiera';
    const finding: UpgradeFinding = {
      ...placeOnly(fault),
      cause,
      impact: 'fails',
      message,
      effects: [],
      nodes: [],
    };
    const mayBeWord = code === 'unknown-type' && loses(readings, ({ values }) => values === 'untyped');
    return mayBeWord ? asBareWord(finding, readings) : finding;
  });
  return { findings, unchecked: after.unchecked };
}
