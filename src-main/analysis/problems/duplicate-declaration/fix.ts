import { listOf } from '../../../../src-shared/wording';
import { isRelationshipParameter } from '../../../compiler/builtins';
import type { Resource } from '../../../compiler/model';
import { textOf } from '../../../language';
import { lineage, nameOf } from '../../explain/chain';
import { type Duplicate, earlyGuard, unsetInTitle } from './explain';
import { compareDeclarations, type DeclarationComparison } from '../../explain/declaration-comparison';
import type { Evidence } from '../../finding';
import { pointsBack, refreshes } from '../../../agent';
import { type Candidate, replace } from '../../fixes/candidate';
import { classFor, detach, type Detached, putInstead } from '../../fixes/declarations';
import {
  dedented,
  indented,
  insertBefore,
  isSame,
  referenceCode,
  remove,
  statementAround,
} from '../../fixes/editing';
import { respellVariable } from '../unknown-name';

export function duplicateCandidates(duplicate: Duplicate, evidence: Evidence): Candidate[] {
  const { first, second } = duplicate;
  if (second.type === 'Class') return [...reorder(duplicate, evidence), ...includeInstead(second)];
  const compared = compareDeclarations(first, second, evidence);
  const slips = [second, first].flatMap((resource) => unsetInTitle(resource, evidence));
  return [
    ...slips.flatMap(respellVariable),
    ...guardSecond(duplicate, compared, evidence),
    ...(compared.conflicts.length === 0 && !earlyGuard(duplicate, evidence)
      ? hoist(duplicate, evidence)
      : []),
    ...reorder(duplicate, evidence).map((candidate) => ({ ...candidate, cost: 3.5 })),
    ...yieldFirst(duplicate, compared, evidence),
  ];
}

/** The declaration's relationships as arrows, which hold whichever declaration wins. */
function arrowsOf({ declaration: { syntax } }: Resource, reference: string): string {
  const arrows = (syntax?.body.attributes ?? []).flatMap((attribute) => {
    if (attribute.kind !== 'attribute' || !isRelationshipParameter(attribute.name.text)) return [];
    const kind = attribute.name.text;
    const others = attribute.value.kind === 'array' ? attribute.value.elements : [attribute.value];
    return others.map((other) =>
      (pointsBack(kind) ? [textOf(other), reference] : [reference, textOf(other)]).join(
        refreshes(kind) ? ' ~> ' : ' -> ',
      ),
    );
  });
  return arrows.map((arrow) => `\n${arrow}`).join('');
}

const guarded = ({ text }: Detached, reference: string): string =>
  `if !defined(${reference}) {\n  ${indented(text, '  ')}\n}`;

const lossOf = ({ conflicts }: DeclarationComparison, winner: Resource): string | undefined =>
  conflicts.length > 0
    ? `They disagree, and the ${listOf(conflicts)} of ${nameOf(winner.declaration.container)} would win.`
    : undefined;

function guardSecond(
  { first, second }: Duplicate,
  compared: DeclarationComparison,
  { compilation }: Evidence,
): Candidate[] {
  const detached = detach(second, compilation);
  if (!detached) return [];
  const reference = first.title === second.title ? detached.reference : referenceCode(first.ref);
  const arrows = compared.verdict === 'identical' ? '' : arrowsOf(second, reference);
  const caveats = [
    lossOf(compared, first),
    compared.verdict === 'differs-in-metaparameters' &&
      `The resource no longer takes its order or metaparameters from ${nameOf(second.declaration.container)}.`,
    'A guard depends on the order of evaluation: it works while this declaration comes second.',
  ];
  const note = caveats.filter(Boolean).join(' ');
  const cost = compared.conflicts.length > 0 ? 5 : 2;
  const title = `Guard the second declaration of ${second.ref} with \`defined()\``;
  const plain = { title, note, changes: putInstead(detached, guarded(detached, reference)), cost };
  if (!arrows) return [plain];
  const keeping = putInstead(detached, guarded(detached, reference) + arrows);
  return [
    { ...plain, title: `${title}, and keep its relationships`, changes: keeping },
    { ...plain, cost: cost + 2 },
  ];
}

/** For when the second declaration is a third party's, and cannot be guarded. */
function yieldFirst(
  { first, second }: Duplicate,
  compared: DeclarationComparison,
  { compilation, ownership }: Evidence,
): Candidate[] {
  const detached = detach(first, compilation);
  const theirs = lineage(second).findLast(
    ({ type, definition }) =>
      type === 'Class' && definition?.syntax && !ownership.isOwn(definition.syntax.source.path),
  );
  if (!detached || ownership.isOwn(second.declaration.span?.source.path)) return [];
  const reference = referenceCode(second.ref);
  const arrows = arrowsOf(first, reference);
  const loss = lossOf(compared, second);
  const owner = nameOf(second.declaration.container);
  const including = theirs && {
    title: `Include ${theirs.ref} first, and declare ${first.ref} only if that has not`,
    note: loss ?? `Every node that runs this code gets ${theirs.ref}.`,
    changes: putInstead(
      detached,
      `include ${theirs.title.toLowerCase()}\n${guarded(detached, reference)}${arrows}`,
    ),
    cost: 6.5,
    renames: true,
  };
  const removing = {
    title: `Leave ${first.ref} to ${owner}`,
    note: [loss, `A node without ${owner} no longer gets it.`].filter(Boolean).join(' '),
    changes: arrows ? putInstead(detached, arrows.trim()) : [detached.removal],
    cost: 6,
  };
  return including ? [removing, including] : [removing];
}

/** Both get the resource from a class of its own, which may be included any number of times. */
function hoist({ first, second }: Duplicate, { compilation }: Evidence): Candidate[] {
  const [one, other] = [detach(first, compilation), detach(second, compilation)];
  if (!one || !other || first.title !== second.title || `${one.text}${other.text}`.includes('$')) return [];
  const shared = classFor(second, { ...other, text: one.text }, compilation);
  if (!shared) return [];
  const className = shared.name;
  const uses = isSame(one.statement, other.statement) ? [other] : [one, other];
  return [
    {
      title: `Move ${first.ref} into a new class ${className}, which both require`,
      note: 'This holds in any order of evaluation.',
      changes: [
        shared.definition,
        ...uses.flatMap((use) =>
          putInstead(use, `require ${className}${use === other ? arrowsOf(second, other.reference) : ''}`),
        ),
      ],
      cost: 3,
    },
  ];
}

/** Has the second evaluated before the first, in the innermost container that leads to both. */
function reorder({ first, second }: Duplicate, { compilation }: Evidence): Candidate[] {
  const firsts = new Map(lineage(first).map(({ declaration }) => [declaration.container, declaration.span]));
  const later = lineage(second).find(({ declaration }) => firsts.has(declaration.container));
  const early = statementAround(firsts.get(later?.declaration.container), compilation);
  const late = statementAround(later?.declaration.span, compilation);
  if (!later || !early || !late) return [];
  const title = `Declare ${later.ref} earlier in ${nameOf(later.declaration.container)}`;
  if (!isSame(early, late))
    return [{ title, changes: [insertBefore(early, dedented(late)), remove(late)], cost: 1.5 }];
  if (late.kind !== 'call') return [];
  const argument = late.args.find(
    (each) => textOf(each).replace(/^['"]?(::)?|['"]$/g, '') === later.title.toLowerCase(),
  );
  const [head] = late.args;
  if (!argument || !head) return [];
  const reordered = [argument, ...late.args.filter((each) => each !== argument)];
  return [
    {
      title,
      changes: late.args.map((each, index) => replace(each, textOf(reordered[index] ?? each))),
      cost: 1.5,
    },
  ];
}

function includeInstead({ ref, title, declaration: { syntax } }: Resource): Candidate[] {
  if (!syntax || syntax.body.attributes.length > 0 || syntax.expression.bodies.length > 1) return [];
  return [
    {
      title: `Include ${ref} instead of declaring it`,
      changes: [replace(syntax.expression, `include ${title.toLowerCase()}`)],
      cost: 1,
    },
  ];
}
