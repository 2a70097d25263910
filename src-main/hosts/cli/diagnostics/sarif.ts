/** SARIF 2.1.0, which code-scanning services read. */
import { type Basis, describeBasis, isSound } from '../../../../src-shared/basis';
import type { Edit, Fix, Place, Related, SharedDiagnostic } from '../../../../src-shared/diagnostic';

const LEVELS = { error: 'error', warning: 'warning', hint: 'note' };

const artifactOf = (file: string): object => ({
  uri: file.split('/').map(encodeURIComponent).join('/'),
  uriBaseId: '%SRCROOT%',
});

/** In a SARIF message, square brackets start a link. */
const messageOf = (text: string): object => ({ text: text.replace(/[[\]]/g, '\\$&') });

function physicalLocationOf({ file, line, column, endLine, endColumn }: Place): object | undefined {
  const region =
    line === undefined ? undefined : { startLine: line, startColumn: column, endLine, endColumn };
  return file === undefined ? undefined : { artifactLocation: artifactOf(file), region };
}

const locationOf = (related: Related): object => ({
  physicalLocation: physicalLocationOf(related),
  message: messageOf(related.message),
});

function fixOf({ title, note, edits }: Fix): object {
  const replacementOf = ({ start, end, text }: Edit): object => ({
    deletedRegion: {
      startLine: start.line,
      startColumn: start.column,
      endLine: end.line,
      endColumn: end.column,
    },
    insertedContent: { text },
  });
  return {
    description: messageOf(note ? `${title}. ${note}` : title),
    artifactChanges: [...new Set(edits.map(({ file }) => file))].map((file) => ({
      artifactLocation: artifactOf(file),
      replacements: edits.filter((edit) => edit.file === file).map(replacementOf),
    })),
  };
}

function resultOf(diagnostic: SharedDiagnostic): object {
  const { code, severity, message, notes = [], related, steps, fixes = [], nodes, verdict } = diagnostic;
  const physicalLocation = physicalLocationOf(diagnostic);
  return {
    ruleId: code,
    level: LEVELS[severity],
    message: messageOf([message, ...notes].join('\n')),
    locations: physicalLocation ? [{ physicalLocation }] : [],
    relatedLocations: related.filter(({ file }) => file).map((each, id) => ({ id, ...locationOf(each) })),
    ...(steps && {
      codeFlows: [{ threadFlows: [{ locations: steps.map((step) => ({ location: locationOf(step) })) }] }],
    }),
    ...(fixes.length > 0 && { fixes: fixes.map(fixOf) }),
    properties: { nodes, verdict },
  };
}

/** A scanner takes a run without results for a clean one, unless its invocation says otherwise. */
function invocationOf(basis: Basis): object {
  const notification = { level: 'warning', message: messageOf(describeBasis(basis)) };
  return {
    executionSuccessful: basis.notEvaluated.length === 0,
    toolExecutionNotifications: isSound(basis) ? [] : [notification],
  };
}

export function toSarif(diagnostics: readonly SharedDiagnostic[], basis: Basis, version: string): object {
  const rules = [...new Set(diagnostics.map(({ code }) => code))].map((id) => ({ id }));
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Catwalk', version, rules } },
        columnKind: 'utf16CodeUnits',
        invocations: [invocationOf(basis)],
        results: diagnostics.map(resultOf),
        properties: { basis },
      },
    ],
  };
}
