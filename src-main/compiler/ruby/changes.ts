/**
 * Where Ruby changes an object in place and Catwalk cannot tell who else holds it, the node is marked
 * incomplete. Strings are the usual case: here they have no identity, so any equal one may be the same object.
 */
import { placeOf } from '../../language';
import { holdsText } from '../../values';
import type { CallContext } from '../context';

/** `what` completes "Ruby code ...". It must not quote the value, which may be a secret. */
export function admitChange(context: CallContext, what: string): void {
  const { file, line } = placeOf(context.span);
  const message = `Ruby code ${what}. Catwalk cannot follow that, so Puppet's result may differ.`;
  context.unknown({ kind: 'changed-in-place', key: `change at ${file}:${line}`, message }, null);
}

/**
 * For a string that was `text` before Ruby changed it, once the variables that it came from are bound anew.
 * `isResult` says that a function has returned such a string.
 */
export function followString(context: CallContext, text: string, isResult: boolean): void {
  context.data.noteChange(text, (later, key) =>
    admitChange(
      later,
      `has changed in place a string that may be Hiera's own for '${key}', which is looked up again here`,
    ),
  );
  const doubt = isResult ? 'that a function may have kept' : otherHolder(context, text);
  if (doubt) admitChange(context, `changes in place a string ${doubt}`);
}

function otherHolder(context: CallContext, text: string): string | undefined {
  const { dialect, origins, variables, catalog } = context;
  // Puppet 3 copies a literal each time that it evaluates one.
  if (dialect.values === 'typed' && origins.isLiteral(text))
    return 'that may be a literal, which Puppet freezes or shares';
  const variable = variables.inReach().find((each) => holdsText(each.value, text));
  if (variable) return `that $${variable.name} may hold too`;
  const isGiven = catalog.resources.some(({ parameters }) =>
    [...parameters.values()].some(({ value }) => holdsText(value, text)),
  );
  return isGiven ? 'that a resource may hold too' : undefined;
}
