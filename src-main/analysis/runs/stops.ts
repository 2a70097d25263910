/** Finds, for an error that ended a run, Catwalk's own explanation of it. */
import type { Code } from '../../../src-shared/codes';
import { type Diagnostic, isError, isOwnStop, type Place } from '../../../src-shared/diagnostic';
import type { RecordedStop } from '../../../src-shared/runs/record';
import { effectOf } from '../../agent';
import { type Analysis, failuresOf } from '../analyse';
import { placeInTree } from './locate';

const CODES: Readonly<Partial<Record<RecordedStop['kind'], readonly Code[]>>> = {
  cycle: ['dependency-cycle'],
  dependency: ['missing-dependency', 'invalid-reference'],
};

export const placesOfStop = ({ places }: RecordedStop, analysis: Analysis): Place[] =>
  places.flatMap((place) => placeInTree(place, analysis) ?? []);

/** Such as a deferred function that the agent lacks, of which Puppet gives only the name. */
const foretoldBy = (message: string, analysis: Analysis): Diagnostic[] =>
  failuresOf(analysis).flatMap(({ problem: { prediction }, diagnostic }) => {
    if (effectOf(prediction) !== 'aborts' || !('name' in prediction)) return [];
    const name =
      'template' in prediction
        ? prediction.template
        : 'alias' in prediction
          ? prediction.alias
          : prediction.name;
    return message.split(/[\s'"]+/).includes(name) ? diagnostic : [];
  });

export function diagnosticsOfStop(stop: RecordedStop, analysis: Analysis): Diagnostic[] {
  const places = placesOfStop(stop, analysis);
  const isCited = ({ file, line }: Place): boolean =>
    places.some((each) => each.file === file && each.line === line);
  const refs = new Set(stop.refs.map((ref) => analysis.graph.findReference(ref)?.ref ?? ref));
  const isNamed = ({ resources = [], message }: Diagnostic): boolean =>
    resources.some((ref) => refs.has(ref)) || [...refs].some((ref) => message.includes(ref));
  const codes = CODES[stop.kind];
  const errors = analysis.errors
    .map(({ diagnostic }) => diagnostic)
    .filter((each) => isError(each) && !isOwnStop(each) && (codes?.includes(each.code) ?? true));
  // Only the first line of the error was pasted.
  if (stop.kind === 'cycle' && refs.size === 0) return errors;
  const matches = [
    errors.filter(isCited),
    errors.filter(isNamed),
    errors.filter(({ related }) => related.some(isCited)),
  ];
  return matches.find(({ length }) => length > 0) ?? foretoldBy(stop.message, analysis);
}
