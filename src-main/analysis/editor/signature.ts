import type { Signature, SignatureHelp } from '../../../src-shared/editor';
import { SourceFile } from '../../language';
import { attributesOf, documentationOf, type AttributeInfo, type Overload } from './documentation';
import { callOf } from './mentions/calls';
import { normalName } from './mentions/mention';
import type { Cursor } from './navigation';
import { pathAt, surroundingsOf, type Surroundings } from './syntax-path';
import type { Workspace } from './workspace';

const MOST_OTHER_ATTRIBUTES = 8;

export function signatureAt(workspace: Workspace, { path, position }: Cursor): SignatureHelp | null {
  const source = workspace.file(path)?.parsed?.program.source;
  if (!source) return null;
  const offset = source.offsetAt(position);
  // A value at the cursor makes `f(a, ` a call with two arguments, closed or not.
  const filler = /(?:[(,]\s*|[=+]>[ \t]*)$/.test(source.text.slice(Math.max(0, offset - 200), offset))
    ? '0'
    : '';
  const patched = new SourceFile(path, source.text.slice(0, offset) + filler + source.text.slice(offset));
  const at = offset + filler.length;

  const { nodes } = pathAt(workspace.parseSource(patched).program, at);
  for (const [depth, node] of nodes.entries()) {
    if (node.kind === 'lambda' || node.kind === 'block') break;
    if (node.kind === 'attribute')
      return attributeHelp(workspace, node.name.text, surroundingsOf(node, nodes[depth + 1]));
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

/** The attribute at the cursor in full, and then the names that are still to give, those without a default first. */
function attributeHelp(
  workspace: Workspace,
  name: string,
  { owners: [owner], given }: Surroundings,
): SignatureHelp | null {
  const attributes = owner ? attributesOf(workspace, owner) : [];
  const active = attributes.find((each) => each.name === name);
  if (!owner || !active) return null;
  const open = attributes.filter((each) => each !== active && !given.includes(each.name));
  const others = [
    ...open.filter(({ isRequired }) => isRequired).map((each) => each.name),
    ...open.filter(({ isRequired }) => !isRequired).map((each) => `${each.name}?`),
  ];
  const shown =
    others.length > MOST_OTHER_ATTRIBUTES ? [...others.slice(0, MOST_OTHER_ATTRIBUTES), '…'] : others;
  const [opening, own] = [`${owner.name} { `, declarationOf(active)];
  const signature = {
    label: `${opening}${[own, ...shown].join(', ')} }`,
    documentation: documentationOf(workspace, owner.kind, owner.name)?.summary ?? '',
    parameters: [{ start: opening.length, end: opening.length + own.length, documentation: active.doc }],
    activeParameter: 0,
  };
  return { signatures: [signature], activeSignature: 0 };
}

const declarationOf = ({ name, declaration, values = [] }: AttributeInfo): string =>
  declaration ?? (values.length > 0 ? `${name} => ${values.join(' | ')}` : name);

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
