import type { Signature, SignatureHelp } from '../../../src-shared/editor';
import { SourceFile } from '../../language/span';
import { documentationOf, type Overload } from './documentation';
import { callOf } from './mentions/calls';
import { normalName } from './mentions/mention';
import type { Cursor } from './navigation';
import { pathAt } from './syntax-path';
import type { Workspace } from './workspace';

export function signatureAt(workspace: Workspace, { path, position }: Cursor): SignatureHelp | null {
  const source = workspace.file(path)?.parsed?.program.source;
  if (!source) return null;
  const offset = source.offsetAt(position);
  // A value at the cursor makes `f(a, ` a call with two arguments, closed or not.
  const filler = /[(,]\s*$/.test(source.text.slice(Math.max(0, offset - 200), offset)) ? '0' : '';
  const patched = new SourceFile(path, source.text.slice(0, offset) + filler + source.text.slice(offset));
  const at = offset + filler.length;

  for (const node of pathAt(workspace.parseSource(patched).program, at).nodes) {
    if (node.kind === 'lambda' || node.kind === 'block') break;
    const call = callOf(node);
    const isInside = call && patched.text[call.name.end] === '(' && at > call.name.end;
    if (!isInside || (at === node.end && patched.text[at - 1] === ')' && call.args.at(-1)?.end !== at))
      continue;
    const documentation = documentationOf(workspace, 'function', normalName(call.name.text));
    if (!documentation) return null;
    const index = Math.max(
      call.args.findLastIndex(({ start }) => start < at),
      0,
    );
    const signatures = documentation.overloads.map((overload) =>
      toSignature(overload, documentation.summary, index),
    );
    const fitting = signatures.findIndex(
      ({ activeParameter, parameters }) => activeParameter < parameters.length,
    );
    return { signatures, activeSignature: Math.max(fitting, 0) };
  }
  return null;
}

function toSignature({ label, parameters }: Overload, documentation: string, index: number): Signature {
  let end = label.indexOf('(');
  const placed = parameters.map((parameter) => {
    const start = label.indexOf(parameter.label, end);
    end = start + parameter.label.length;
    return { start, end, documentation: parameter.doc };
  });
  const repeats = parameters.at(-1)?.label.includes('*$') ?? false;
  const activeParameter = repeats ? Math.min(index, parameters.length - 1) : index;
  return { label, documentation, parameters: placed, activeParameter };
}
