/** SARIF 2.1.0, which code-scanning services read. */
import { type Basis, describeBasis, isSound } from '../../../../src-shared/basis';
import type { Edit, Fix, Place, Related, SharedDiagnostic } from '../../../../src-shared/diagnostic';
import { placeText } from '../output';
import type { Checkout } from './checkout';

const LEVELS = { error: 'error', warning: 'warning', hint: 'note' };

/** GitHub refuses a file in which a result has more. */
const MOST_LOCATIONS = 1000;

const artifactAt = (path: string): object => ({
  uri: path.split('/').map(encodeURIComponent).join('/'),
  uriBaseId: '%SRCROOT%',
});

/** In a SARIF message, square brackets start a link. */
const messageOf = (text: string): object => ({ text: text.replace(/[[\]]/g, '\\$&') });

/** GitHub refuses the whole file for one location that names no file, so that gets the main one. */
function physicalLocationOf({ file, line, column, endLine, endColumn }: Place, checkout: Checkout): object {
  const path = checkout.pathOf(file);
  const region =
    path === undefined || line === undefined
      ? { startLine: 1 }
      : { startLine: line, startColumn: column, endLine, endColumn };
  return { artifactLocation: artifactAt(path ?? checkout.mainPath), region };
}

function fixOf({ title, note, edits }: Fix, checkout: Checkout): object {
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
      artifactLocation: artifactAt(checkout.pathOf(file) ?? file),
      replacements: edits.filter((edit) => edit.file === file).map(replacementOf),
    })),
  };
}

function resultOf(diagnostic: SharedDiagnostic, checkout: Checkout): object {
  const { code, severity, message, notes = [], related, steps = [], fixes = [], nodes, verdict } = diagnostic;
  const isInside = ({ file }: Place): boolean => checkout.pathOf(file) !== undefined;
  const locationOf = (each: Related): object => ({
    physicalLocation: physicalLocationOf(isInside(each) ? each : diagnostic, checkout),
    message: messageOf(each.message),
  });
  const elsewhere =
    diagnostic.file === undefined || isInside(diagnostic) ? [] : [`At ${placeText(diagnostic)}.`];
  return {
    ruleId: code,
    level: LEVELS[severity],
    message: messageOf([message, ...elsewhere, ...notes].join('\n')),
    locations: [{ physicalLocation: physicalLocationOf(diagnostic, checkout) }],
    relatedLocations: related
      .filter(isInside)
      .slice(0, MOST_LOCATIONS - 1)
      .map((each, id) => ({ id, ...locationOf(each) })),
    ...(steps.length > 0 && {
      codeFlows: [{ threadFlows: [{ locations: steps.map((step) => ({ location: locationOf(step) })) }] }],
    }),
    ...(fixes.length > 0 && { fixes: fixes.map((fix) => fixOf(fix, checkout)) }),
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

export function toSarif(
  diagnostics: readonly SharedDiagnostic[],
  basis: Basis,
  version: string,
  checkout: Checkout,
): object {
  const rules = [...new Set(diagnostics.map(({ code }) => code))].map((id) => ({ id }));
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Catwalk', version, rules } },
        columnKind: 'utf16CodeUnits',
        invocations: [invocationOf(basis)],
        results: diagnostics.map((diagnostic) => resultOf(diagnostic, checkout)),
        properties: { basis },
      },
    ],
  };
}
