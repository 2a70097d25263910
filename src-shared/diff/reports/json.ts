import { isError, type Ref } from '../../diagnostic';
import type { ChangeKind, Comparison, TracedChange, NodeDiff } from '../change';
import { effectsOfFiles, groupFindings } from '../groups';
import { writeJson } from '../../json';

type OfType<Type extends TracedChange['type']> = Extract<TracedChange, { type: Type }>;

/** The fields are a contract with scripts: add to them, and change none. */
export function writeDiffJson({ from, to, nodes, editedFiles, basis, setUp }: Comparison): string {
  const groups = groupFindings(nodes);
  return writeJson({
    version: 1,
    from,
    to,
    nodes: nodes.map(nodeJson),
    groups: groups.map(({ key, summary, finding, nodes, causes }) => ({
      key,
      summary,
      section: finding.section,
      nodes,
      causes,
    })),
    editedFiles: effectsOfFiles(editedFiles, groups).map(({ groups: caused, ...file }) => ({
      ...file,
      groups: caused.map(({ key }) => key),
    })),
    basis,
    setUp,
  });
}

function nodeJson({ node, status, incomplete, findings, ignored, recompiled }: NodeDiff): object {
  const ofType = <Type extends TracedChange['type']>(type: Type): OfType<Type>[] =>
    findings.filter((finding): finding is OfType<Type> => finding.type === type);
  const pairs = (wanted: ChangeKind): [Ref, Ref][] =>
    ofType('edge')
      .filter(({ kind }) => kind === wanted)
      .map(({ from, to }) => [from, to]);
  const problems = ofType('problem').toSorted(
    (a, b) => Number(isError(b.diagnostic)) - Number(isError(a.diagnostic)),
  );
  return {
    node,
    status,
    incomplete,
    changes: ofType('resource').map(fieldsOf),
    relationships: { added: pairs('added'), removed: pairs('removed'), refreshChanged: pairs('changed') },
    diagnostics: problems.filter(({ kind }) => kind !== 'cured').map(({ diagnostic }) => diagnostic),
    problems: problems.map(({ diagnostic: { severity, code, message }, ...problem }) => ({
      severity,
      code,
      message,
      ...fieldsOf(problem),
    })),
    relationshipChanges: ofType('edge').map(fieldsOf),
    moves: ofType('move').map(fieldsOf),
    assembledFiles: ofType('assembled').map(fieldsOf),
    consequences: ofType('consequence').map(fieldsOf),
    ignored,
    recompiled,
  };
}

function fieldsOf({
  type: _type,
  section: _section,
  genericSummary: _summary,
  mark: _mark,
  key,
  ...fields
}: Pick<TracedChange, 'type' | 'section' | 'genericSummary' | 'mark' | 'key'>): object {
  return { ...fields, group: key };
}
