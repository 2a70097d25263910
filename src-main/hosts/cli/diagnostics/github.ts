/** Workflow commands, which GitHub Actions shows as annotations. */
import { type Basis, describeBasis } from '../../../../src-shared/basis';
import { isOwnStop, type SharedDiagnostic } from '../../../../src-shared/diagnostic';
import { listOf } from '../../../../src-shared/wording';
import type { Checkout } from './checkout';

const COMMANDS = { error: 'error', warning: 'warning', hint: 'notice' };

const escapeData = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);

const escapeProperty = (text: string): string => text.replace(/[%\r\n:,]/g, encodeURIComponent);

export const basisAnnotation = (basis: Basis): string =>
  `::notice title=basis::${escapeData(describeBasis(basis))}`;

export function toAnnotation(diagnostic: SharedDiagnostic, checkout: Checkout): string {
  const {
    severity,
    code,
    message,
    file,
    line,
    column,
    endLine,
    endColumn,
    steps = [],
    notes = [],
    fixes = [],
    nodes,
  } = diagnostic;
  const columns = (endLine ?? line) === line ? { col: column, endColumn } : {};
  const properties = Object.entries({
    file: checkout.pathOf(file) ?? file,
    line,
    endLine,
    ...columns,
    title: isOwnStop(diagnostic) ? `not evaluated (${code})` : code,
  })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${escapeProperty(String(value))}`);
  const text = [
    message,
    ...steps.map((step, index) => `${index + 1}. ${step.message}`),
    ...notes,
    ...fixes.slice(0, 1).map(({ title }) => `Fix: ${title}`),
    ...(nodes.length > 0 ? [`On ${listOf(nodes)}.`] : []),
  ];
  return `::${COMMANDS[severity]} ${properties.join(',')}::${escapeData(text.join('\n'))}`;
}
