/** A run as one list, the gravest first. */
import type { Diagnostic, Place, Ref, Related } from '../../src-shared/diagnostic';
import type { RunExplanation, RunResource } from '../../src-shared/runs/explanation';
import {
  describeChange,
  describeSeconds,
  describeSkip,
  describeUnread,
  NOT_IN_REVISION,
  OTHER_CODE,
} from '../../src-shared/runs/wording';
import type { Tone } from '../ui';

export interface RunItem {
  key: string;
  label: string;
  tone: Tone;
  title: string;
  resource?: Ref;
  place?: Place;
  /** Word for word from Puppet. */
  said?: string;
  related: Related[];
  diagnostics?: Diagnostic[];
}

type Parts = Pick<RunItem, 'said' | 'related' | 'diagnostics'>;

function about({ ref, file, line, column }: RunResource, label: string, tone: Tone, parts: Parts): RunItem {
  return {
    key: `${label} ${ref}`,
    label,
    tone,
    title: ref,
    resource: ref,
    place: { file, line, column },
    ...parts,
  };
}

const saying = (message: string): Parts => ({ related: [{ message }] });

function aside(label: string, title: string, parts: Parts): RunItem {
  return { key: label, label, tone: 'special', title, ...parts };
}

export function itemsOf(run: RunExplanation): RunItem[] {
  const { stops, failures, skipped, recurring, slow, changes, otherCode, notUnderstood } = run;
  const unread = { said: describeUnread(notUnderstood).join('\n'), related: [] };
  return [
    ...stops.map(({ message, diagnostics, ...place }, index): RunItem => ({
      key: `stop ${index}`,
      label: 'stopped',
      tone: 'danger',
      title: 'The run stopped',
      place,
      said: message,
      related: diagnostics.length > 0 ? [] : [{ message: NOT_IN_REVISION }],
      diagnostics,
    })),
    ...failures.map((each) =>
      about(each, 'failed', 'danger', {
        said: [each.message, each.output].filter(Boolean).join('\n\n'),
        related: [...each.sources, ...each.after],
        diagnostics: each.diagnostics,
      }),
    ),
    ...(otherCode.length > 0 ? [aside('other code', OTHER_CODE, { related: otherCode })] : []),
    ...(notUnderstood.length > 0 ? [aside('not understood', 'Some of the input', unread)] : []),
    ...skipped.map((each) =>
      about(each, 'skipped', 'neutral', {
        related: [{ message: `${describeSkip(each)}.` }, ...(each.step ? [each.step] : [])],
      }),
    ),
    ...recurring.map((each) =>
      about(each, 'every run', 'warning', { related: [{ message: each.message }, ...each.related] }),
    ),
    ...slow.map((each) => about(each, 'slow', 'accent', saying(`It took ${describeSeconds(each.seconds)}.`))),
    ...changes.map((each) => about(each, each.outcome, 'success', saying(describeChange(each)))),
  ];
}
