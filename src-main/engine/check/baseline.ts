/** The problems of an earlier revision, so that only new ones are told. */
import type { FleetGap } from '../../../src-shared/basis';
import { groupBy } from '../../../src-shared/collections';
import { type Diagnostic, isError } from '../../../src-shared/diagnostic';
import { FailureError } from '../../../src-shared/failure';
import type { Codebase } from '../codebase';
import { basisFor } from '../fleet/basis';
import type { Snapshot } from '../snapshot';
import { fileProblems } from './file-problems';
import { statusesOf, surveyNodes, type Survey } from './problems';
import type { Diagnosis } from './tasks';

type Counts = ReadonlyMap<string, number>;

const countsOf = (keys: readonly string[]): Counts =>
  new Map([...groupBy(keys, (key) => key)].map(([key, { length }]) => [key, length]));

/** Where there are more of a kind than there were, nothing tells which is the new one, so all of them count. */
function grown(keys: readonly string[], before: (key: string) => number): boolean[] {
  const counts = countsOf(keys);
  return keys.map((key) => (counts.get(key) ?? 0) > before(key));
}

const keysOf = ({ diagnostics, keys }: Diagnosis): string[] =>
  diagnostics.map(({ severity }, index) => `${severity} ${keys[index]}`);

const keyOfFileProblem = ({ code, file, message }: Diagnostic): string =>
  `${code} ${file} ${message.replace(/\bline \d+/g, '')}`;

/** What that revision does not have yet has no problems there. */
function orNothing<Nothing>(nothing: Nothing): (error: unknown) => Nothing {
  return (error) => {
    if (error instanceof FailureError && ['unknown-node', 'no-puppet-code'].includes(error.code))
      return nothing;
    throw error;
  };
}

export class Baseline {
  private readonly byNode: ReadonlyMap<string, Counts>;
  /** The most that any node had. */
  private readonly inFleet = new Map<string, number>();

  private constructor(
    survey: Survey,
    private readonly ofFiles: Counts,
    private readonly gaps: readonly FleetGap[],
  ) {
    this.byNode = new Map([...survey].map(([node, diagnosis]) => [node, countsOf(keysOf(diagnosis))]));
    for (const counts of this.byNode.values())
      for (const [key, count] of counts) this.inFleet.set(key, Math.max(count, this.inFleet.get(key) ?? 0));
  }

  static async of(
    codebase: Codebase,
    snapshot: Snapshot,
    nodes: readonly string[],
    files: boolean,
  ): Promise<Baseline> {
    const survey = new Map<string, Diagnosis>();
    const surveyOne = (node: string): Promise<Survey> =>
      surveyNodes(codebase, snapshot, [node]).catch(orNothing(new Map()));
    for await (const part of codebase.each(nodes, surveyOne)) for (const entry of part) survey.set(...entry);
    const ofFiles = files ? await fileProblems(codebase, snapshot).catch(orNothing([])) : [];
    const { gaps } = await basisFor({ codebase, snapshot }, statusesOf(survey));
    return new Baseline(survey, countsOf(ofFiles.map(keyOfFileProblem)), gaps);
  }

  /** An error is new if this node did not have it. A warning is only if no node did. */
  newOnNodes(survey: Survey): Survey {
    return new Map(
      [...survey].map(([node, diagnosis]) => {
        const keys = keysOf(diagnosis);
        const onNode = grown(keys, (key) => this.byNode.get(node)?.get(key) ?? 0);
        const inFleet = grown(keys, (key) => this.inFleet.get(key) ?? 0);
        const isNew = diagnosis.diagnostics.map((each, index) => (isError(each) ? onNode : inFleet)[index]);
        const kept = <Item>(items: readonly Item[]): Item[] => items.filter((_, index) => isNew[index]);
        return [node, { ...diagnosis, diagnostics: kept(diagnosis.diagnostics), keys: kept(diagnosis.keys) }];
      }),
    );
  }

  newInFiles(problems: readonly Diagnostic[]): Diagnostic[] {
    const isNew = grown(problems.map(keyOfFileProblem), (key) => this.ofFiles.get(key) ?? 0);
    return problems.filter((_, index) => isNew[index]);
  }

  newGaps(gaps: readonly FleetGap[]): FleetGap[] {
    return gaps.filter(({ message }) => !this.gaps.some((old) => old.message === message));
  }
}
