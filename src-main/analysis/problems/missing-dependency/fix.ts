import type { Arrow } from '../../../compiler/model';
import type { Ref } from '../../../../src-shared/diagnostic';
import { splitRef } from '../../../../src-shared/catalog';
import type { Resource } from '../../../compiler/model';
import type { Expression } from '../../../language/ast';
import { textOf } from '../../../language';
import { puppetLiteral } from '../../../values';
import { collectorFor } from '../invalid-override';
import type { Evidence } from '../../finding';
import { type Mention, pointsBack, refreshes } from '../../../agent';
import { type Candidate, type Change, replace } from '../../fixes/candidate';
import { ownStatement } from '../../fixes/declarations';
import {
  insertAfter,
  insertBefore,
  referenceCode,
  referenceTo,
  removeItem,
  statementAround,
} from '../../fixes/editing';
import { dropMention, dropOperand, mentionItem, operandItems } from '../../fixes/relationships';
import { findAbsence } from '../../explain/absence';
import type { Absence } from '../../explain/absence-kinds';
import type { MissingDependency } from './explain';

/** An arrow's operand and a metaparameter's reference, in one form. */
interface Missing {
  readonly reference: Ref;
  readonly absence: Absence;
  readonly mentions: readonly Mention[];
  readonly arrow: Arrow | undefined;
}

function missingOf(problem: MissingDependency, evidence: Evidence): Missing {
  const { reference, arrow } = 'mentions' in problem ? problem.mentions[0] : problem;
  const mentions = 'mentions' in problem ? problem.mentions : [];
  return { reference, arrow, mentions, absence: findAbsence(splitRef(reference), evidence) };
}

/** The least that makes a resource of the type worth declaring. A command cannot be guessed. */
const BARE_ATTRIBUTES: Readonly<Record<string, string>> = {
  File: '',
  Service: '',
  Package: 'ensure => installed',
  User: 'ensure => present',
  Group: 'ensure => present',
  Stage: '',
  Anchor: '',
};

/** Where the reference is written. */
function itemOf({ mentions: [mention], arrow, reference }: Missing): {
  item?: Expression | undefined;
  alone?: boolean;
} {
  if (arrow) return operandItems(arrow, (each) => each === reference)[0] ?? {};
  return { item: mention && mentionItem(mention) };
}

function retitle(item: Expression | undefined, { ref, type, title }: Resource): Change[] {
  const literal = puppetLiteral(type === 'Class' ? title.toLowerCase() : title);
  if (item?.kind === 'access') return item.keys[0] ? [replace(item.keys[0], literal)] : [];
  if (!item || item.kind === 'variable') return [];
  const isWholeReference = item.kind === 'string' && item.value.endsWith(']');
  return [replace(item, isWholeReference ? referenceCode(ref) : literal)];
}

function drop(missing: Missing, evidence: Evidence): Change[] {
  const {
    mentions: [mention],
    arrow,
  } = missing;
  if (!arrow) return mention ? dropMention(mention, evidence) : [];
  const { item, alone } = itemOf(missing);
  if (!item) return [];
  return alone ? dropOperand(arrow, item, evidence) : [removeItem(item)];
}

/** A collector orders the resource where it exists, and matches nothing where it does not. */
function whereItExists(missing: Missing, evidence: Evidence): Change[] {
  const {
    mentions: [mention],
    arrow,
    reference,
  } = missing;
  const wanted = splitRef(reference);
  const { item, alone } = itemOf(missing);
  if (wanted.type === 'Class' || !item) return [];
  const title = item.kind === 'access' ? item.keys[0] : undefined;
  const collector =
    title?.kind === 'variable' ? `${wanted.type} <| title == ${textOf(title)} |>` : collectorFor(wanted);
  if (arrow) return alone ? [replace(item, collector)] : [];
  const statement =
    mention?.assignment.cause === 'declaration' && statementAround(item, evidence.compilation);
  if (!mention || !statement) return [];
  const ends = [collector, referenceTo(mention.holder.resource)];
  const chain = (pointsBack(mention.parameter) ? ends : ends.reverse()).join(
    refreshes(mention.parameter) ? ' ~> ' : ' -> ',
  );
  return [...dropMention(mention, evidence), insertAfter(statement, chain)];
}

export function missingDependencyCandidates(problem: MissingDependency, evidence: Evidence): Candidate[] {
  const missing = missingOf(problem, evidence);
  const {
    reference,
    absence,
    mentions: [mention],
    arrow,
  } = missing;
  const { type, title } = splitRef(reference);
  const { item } = itemOf(missing);
  const statement = ownStatement(
    arrow?.syntax ?? mention?.assignment.span,
    arrow?.container ?? mention?.holder.resource.declaration.container,
    evidence,
  );
  const add = (text: string): Change[] => (statement ? [insertBefore(statement, text)] : []);
  const dropping = {
    title: `Drop the relationship with ${reference}`,
    changes: drop(missing, evidence),
    cost: 4,
  };

  switch (absence.kind) {
    case 'near-title':
    case 'not-its-title':
      return [
        { title: `Refer to ${absence.resource.ref}`, changes: retitle(item, absence.resource), cost: 1 },
        declaring(),
        dropping,
      ];
    case 'virtual':
      return [
        { title: `Realize ${reference}`, changes: add(`realize(${referenceCode(reference)})`), cost: 1 },
        dropping,
      ];
    case 'class-not-included': {
      const note = `Every node that runs this code gets all of ${absence.className}.`;
      return [
        {
          title: `Include ${absence.className}`,
          note,
          changes: add(`include ${absence.className}`),
          cost: 1,
        },
        optional(),
        dropping,
      ];
    }
    case 'false-condition':
      return [optional(), dropping, { ...declaring(), cost: 5 }];
    case 'unmanaged':
    case 'not-examined':
      return [declaring(), dropping];
  }

  function optional(): Candidate {
    return {
      title: `Keep the relationship only where ${reference} is declared`,
      changes: whereItExists(missing, evidence),
      cost: 2,
    };
  }

  function declaring(): Candidate {
    const watches = type === 'File' && mention?.parameter === 'subscribe';
    const attributes = watches ? 'audit => content' : BARE_ATTRIBUTES[type];
    const key =
      item?.kind === 'access' && statement && statementAround(item, evidence.compilation) === statement
        ? item.keys[0]
        : undefined;
    const declaration = `${type.toLowerCase()} { ${key ? textOf(key) : puppetLiteral(title)}: ${attributes ? `${attributes} ` : ''}}`;
    const note = watches
      ? 'The agent then notices, on its next run, when the content has changed.'
      : attributes === ''
        ? 'It manages nothing yet: add the attributes that it should have.'
        : undefined;
    return {
      title: `Declare ${reference}`,
      note,
      changes: attributes === undefined ? [] : add(declaration),
      cost: 3,
    };
  }
}
