/** From what every node made of the edits to one verdict for each file. */
import type { Basis } from '../../../../src-shared/basis';
import { append, uniqueBy } from '../../../../src-shared/collections';
import type { Place } from '../../../../src-shared/diagnostic';
import type { EditedFile, NodeDiff } from '../../../../src-shared/diff/change';
import { editText } from '../../../../src-shared/diff/wording';
import { countOf, listOf } from '../../../../src-shared/wording';
import { baseName } from '../../../source';
import type { AgentCode, Edit, NodeUse } from './edit';
import { RUBY_BRANCH, type EditedPart } from './parts';

export interface ComparedNode {
  diff: NodeDiff;
  /** Undefined where the work on the node was stopped. */
  use?: NodeUse;
}

type Ruling = Omit<EditedFile, 'file' | 'kind'>;

const AGENT_CODE_NAMES: Record<AgentCode['kind'], string> = {
  fact: 'Agents run this fact, and the comparison uses the values that they reported before',
  'external-fact':
    'Agents read this external fact, and the comparison uses the values that they reported before',
  provider: 'Agents run this provider as they apply a catalog',
  type: 'Agents run this type as they apply a catalog',
  function: 'This function is deferred, so agents run it',
  library: 'Agents get this library with the facts and providers, which may load it',
};

const MOST_NAMED = 2;

const namesOf = (nodes: readonly ComparedNode[]): string[] => nodes.map(({ diff }) => diff.node);
const doubt = (verdict: Ruling['verdict'], reason: string): Ruling => ({
  verdict,
  reason,
  inconclusive: true,
});

export function judgeEdits(
  edits: readonly Edit[],
  nodes: readonly ComparedNode[],
  basis: Basis,
): EditedFile[] {
  const judge = new Judge(nodes, basis);
  return edits.map((edit) => ({ file: edit.file, kind: edit.kind, ...judge.rule(edit) }));
}

class Judge {
  private readonly readers = new Map<string, ComparedNode[]>();
  /** For each file that is named as a cause, whether any change was traced to it for certain. */
  private readonly causes = new Map<string, boolean>();
  private readonly partial: ReadonlySet<string>;
  /** A sign that real nodes get where the compared ones did not. */
  private readonly gap: string | undefined;
  private readonly nodeNoun: string;
  /** Ends each reason that holds only for the compared nodes. */
  private readonly aboutLeftOut: string;

  constructor(
    private readonly nodes: readonly ComparedNode[],
    private readonly basis: Basis,
  ) {
    this.partial = new Set([...basis.failed, ...basis.notEvaluated, ...basis.incomplete]);
    this.gap = basis.gaps.length > 0 ? 'The list of nodes has a gap.' : describeAbsentFacts(nodes);
    const { leftOut } = basis;
    this.nodeNoun = leftOut ? 'compared node' : 'known node';
    this.aboutLeftOut = leftOut ? ` It may still change the ${countOf(leftOut, 'node')} left out.` : '';
    for (const node of nodes) {
      for (const file of node.use?.read.keys() ?? []) append(this.readers, file, node);
      // A warning that comes or goes changes no machine, and a limit of Catwalk's is not the file's doing.
      if (node.diff.status === 'unchanged' || node.diff.status === 'not-evaluated') continue;
      for (const { causes, untraced } of node.diff.findings)
        for (const { file = '' } of causes)
          this.causes.set(file, this.causes.get(file) === true || !untraced);
    }
  }

  rule(edit: Edit): Ruling {
    const readers = this.readers.get(edit.file) ?? [];
    const unseen = this.unseen(edit);
    const causing = this.causing(edit, readers);
    if (!causing) return unseen ?? this.ofCatalogs(edit, readers);
    const idle = this.describeIdle(this.idleParts(edit, readers).filter(({ id }) => id !== RUBY_BRANCH));
    const notes = [causing.reason, unseen?.reason, idle].filter(Boolean);
    return {
      verdict: 'causes-changes',
      ...(notes.length > 0 && { reason: notes.join(' ') }),
      ...(unseen?.dependents && { dependents: unseen.dependents }),
    };
  }

  private causing({ file, pin, isSameCode }: Edit, readers: ComparedNode[]): { reason?: string } | undefined {
    const isCertain = this.causes.get(file);
    if (isCertain !== undefined)
      return isCertain ? {} : { reason: 'It is one of several edits that may be the cause.' };
    const changesByPin = ({ diff }: ComparedNode): boolean =>
      diff.findings.some(({ causes }) => causes.some((cause) => cause.file === pin?.file));
    // No origin leads to the hierarchy or the module path, so another cause does not clear them.
    const isGround = ['hiera.yaml', 'environment.conf'].includes(baseName(file));
    if (isGround && !isSameCode && readers.some(({ diff }) => diff.status === 'changed'))
      return { reason: 'It is one of several edits that may be the cause.' };
    if (!pin || !readers.some(changesByPin)) return undefined;
    return {
      reason: `It came with the pin at ${editText(pin)}, under which the module's changes are listed.`,
    };
  }

  /** An effect that no catalog of this comparison could show. */
  private unseen({ file, role, agentCode, unseenModules = [] }: Edit): Ruling | undefined {
    if (unseenModules.length > 0)
      return doubt(
        'not-evaluated',
        `The pinned code of ${listOf(unseenModules)} is not at hand on both sides.`,
      );
    if (role.kind === 'other-environment') {
      const { environment } = role;
      return doubt('not-evaluated', `It belongs to the environment ${environment}, which was not compared.`);
    }
    if (role.kind === 'classifier') return doubt('not-evaluated', 'Catwalk never runs the node classifier.');
    const runners = namesOf(this.nodes.filter(({ use }) => use?.commands.includes(file)));
    if (runners.length > 0)
      return doubt(
        'not-evaluated',
        `The server runs it to compile ${listOf(runners)}, and Catwalk never does.`,
      );
    if (!agentCode) return undefined;

    const users = this.nodes.filter(({ use }) => use?.dependents.has(file));
    if (agentCode.isServerCode && users.length === 0) return undefined;
    const code = uniqueBy(
      users.flatMap(({ use }) => use?.dependents.get(file) ?? []),
      editText,
    ).filter((place) => place.file !== undefined);
    const dependents = { nodes: namesOf(users), code };
    const reason = [`${AGENT_CODE_NAMES[agentCode.kind]}.`, describeDependents(agentCode, dependents)];
    return { ...doubt('runs-on-agents', reason.join(' ')), dependents };
  }

  private ofCatalogs(edit: Edit, readers: ComparedNode[]): Ruling {
    const isAnyNodeUnseen = this.partial.size > 0 || this.gap !== undefined;
    if (edit.isSameCode && (readers.length > 0 || isAnyNodeUnseen || edit.role.kind === 'plugin'))
      return { verdict: 'no-effect', reason: 'Only comments and layout differ.' };
    if (readers.length === 0) return this.ofUnread(edit);
    const partial = namesOf(readers).filter((node) => this.partial.has(node));
    if (partial.length > 0) return doubt('not-evaluated', `It is read by ${this.describePartial(partial)}.`);

    // Every known node that gets to an edited condition has tried it, which says nothing of the others.
    const idle = this.describeIdle(this.idleParts(edit, readers, isAnyNodeUnseen));
    if (idle && isAnyNodeUnseen) return this.unreached(idle);
    // The edited line ran, but what it sets may be meant for a node that is missing.
    if (edit.changesValues && this.gap && readers.every(({ diff }) => diff.ignored === 0))
      return this.unreached('The values that it changes get into no known catalog.');
    const reordered = readers.filter(({ use }) => use?.reordering.includes(edit.file));
    if (reordered.length > 0) {
      const reason = `Unrelated resources are applied in another order on ${listOf(namesOf(reordered))}.`;
      return { verdict: 'order-only', reason: [reason, idle].filter(Boolean).join(' ') };
    }
    if (idle) return this.unreached(idle);
    const caveat = this.partial.size > 0 && edit.role.kind !== 'other' ? ` ${this.mayAlsoReach()}` : '';
    return { verdict: 'no-effect', reason: describeReaders(readers) + caveat + this.aboutLeftOut };
  }

  private ofUnread({ role, unknownNode, syntaxErrorAt }: Edit): Ruling {
    if (unknownNode !== undefined)
      return doubt(
        'unreached',
        `It holds the data of ${unknownNode}, which is not a known node. Add that node's facts.`,
      );
    if (role.kind === 'other')
      return { verdict: 'unreached', reason: 'No catalog is made from such a file.' };
    const unread = `No ${this.nodeNoun} reads it.`;
    const fault = syntaxErrorAt === undefined ? '' : ` It does not parse, at line ${syntaxErrorAt}.`;
    return this.unreached(unread + fault);
  }

  /** That no node got to some code means little while a compile stopped short, or nodes are missing. */
  private unreached(finding: string): Ruling {
    const reason = finding + this.aboutLeftOut;
    if (this.partial.size > 0) return doubt('not-evaluated', `${reason} ${this.mayAlsoReach()}`);
    if (this.gap) return doubt('unreached', `${reason} ${this.gap}`);
    const madeUp = namesOf(this.nodes.filter(({ use }) => use?.madeUpFacts));
    const caveat = madeUp.length > 0 ? ` The facts of ${listOf(madeUp)} are made up.` : '';
    return { verdict: 'unreached', reason: reason + caveat };
  }

  /** The edited parts of a file that was read which no node is known to have run. */
  private idleParts({ file, parts }: Edit, readers: ComparedNode[], withGuarded = false): EditedPart[] {
    if (readers.length === 0) return [];
    const ran = new Set(readers.flatMap(({ use }) => use?.read.get(file) ?? []));
    return parts.filter(({ isOnlyGuarded }, index) => !ran.has(index) && (withGuarded || !isOnlyGuarded));
  }

  private describeIdle(idle: EditedPart[]): string | undefined {
    const side = idle.some((part) => part.side === 'to') ? 'to' : 'from';
    const lines = [...new Set(idle.flatMap((part) => (part.side === side ? part.line : [])))].sort(
      (a, b) => a - b,
    );
    if (lines.length === 0) return undefined;
    const where = `${side === 'from' ? 'the former ' : ''}${lines.length === 1 ? 'line' : 'lines'} ${listOf(lines.map(String))}`;
    const node = this.nodeNoun;
    return idle.every(({ id }) => id === RUBY_BRANCH)
      ? `The edit at ${where} is in a branch of Ruby code that shows no effect on any ${node}, and may never have run.`
      : `No ${node} uses what is at ${where}.`;
  }

  private mayAlsoReach(): string {
    return `It may be reached on ${this.describePartial([...this.partial])}.`;
  }

  private describePartial(nodes: string[]): string {
    const { failed, notEvaluated, incomplete } = this.basis;
    const wanted = new Set(nodes);
    const clause = (all: string[], singular: string, plural = singular): string[] => {
      const some = all.filter((node) => wanted.has(node));
      if (some.length === 0) return [];
      // The basis names the nodes, so a long list need not be repeated for every file.
      if (some.length > MOST_NAMED) return [`${countOf(some.length, 'node')} that ${plural}`];
      return [`${listOf(some)}, which ${some.length === 1 ? singular : plural}`];
    };
    return [
      ...clause(failed, 'did not compile'),
      ...clause(notEvaluated, 'Catwalk could not finish'),
      ...clause(incomplete, 'is incomplete', 'are incomplete'),
    ].join(', and ');
  }
}

function describeAbsentFacts(nodes: readonly ComparedNode[]): string | undefined {
  const lacking = nodes.filter(({ use }) => use?.madeUpFacts?.absent.length);
  if (lacking.length === 0) return undefined;
  const facts = new Set(lacking.flatMap(({ use }) => use?.madeUpFacts?.absent ?? []));
  return `The facts of ${listOf(namesOf(lacking))} are made up, and lack ${listOf([...facts])}, which the code reads.`;
}

function describeReaders(readers: ComparedNode[]): string {
  const those =
    readers.length === 1 ? 'the node that reads it' : `the ${countOf(readers.length, 'node')} that read it`;
  if (readers.some(({ diff }) => diff.status !== 'unchanged'))
    return `No change on ${those} leads back to it.`;
  const hasIgnored = readers.some(({ diff }) => diff.ignored > 0);
  return `Nothing differs on ${those}${hasIgnored ? ', apart from ignored changes' : ''}.`;
}

function describeDependents(
  { facts, types, functions }: AgentCode,
  { nodes, code }: { nodes: string[]; code: Place[] },
): string {
  const named = (noun: string, names: string[]): string[] =>
    names.length === 0 ? [] : [`the ${noun}${names.length === 1 ? '' : 's'} ${listOf(names)}`];
  const things = listOf([...named('fact', facts), ...named('type', types), ...named('function', functions)]);
  if (things === '') return 'What it provides shows only when it runs, so any node may depend on it.';
  if (nodes.length === 0) return `No use of ${things} was found on the compared nodes.`;
  const places = code.length > 0 ? `, at ${listOf(code.map(editText))}` : '';
  return `${listOf(nodes)} ${nodes.length === 1 ? 'uses' : 'use'} ${things}${places}.`;
}
