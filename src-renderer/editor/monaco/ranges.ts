import type { IPosition, IRange } from 'monaco-editor/editor';
import type { Position } from '../../../src-shared/diagnostic';
import type { Range } from '../../../src-shared/editor';

export const toPosition = ({ lineNumber, column }: IPosition): Position => ({ line: lineNumber, column });

export const toMonacoRange = ({ start, end }: Range): IRange => ({
  startLineNumber: start.line,
  startColumn: start.column,
  endLineNumber: end.line,
  endColumn: end.column,
});
