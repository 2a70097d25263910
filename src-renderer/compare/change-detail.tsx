import { Check, Lock } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { splitRef } from '../../src-shared/catalog';
import { detailsOf } from '../../src-shared/diff/details';
import type { EditPlace, TracedChange } from '../../src-shared/diff/change';
import type { Group } from '../../src-shared/diff/groups';

import { editText, summaryOf } from '../../src-shared/diff/wording';
import { listOf } from '../../src-shared/wording';
import { Button, countOf, LinkButton, Picker, Prose, shortPath } from '../ui';
import { headlineOf } from './change-list';
import { useComparison } from './comparison-store';
import styles from './detail.module.css';
import { goToSource } from './go-to-source';
import { FindingMark } from './marks';
import { TextChanges, ValueTable } from './value-changes';
import { unreviewedNodes } from './reviews';

interface ChangeDetailProps {
  group: Group;
  /** The node to show it on, if the group has it. */
  preferredNode: string;
  onReview: (group: Group) => void;
}

const MOST_CAUSES = 12;

export function ChangeDetail({ group, preferredNode, onReview }: ChangeDetailProps): ReactNode {
  const reviewed = useComparison((state) => state.reviewed);
  const unreviewed = unreviewedNodes(group, reviewed);
  const isReviewed = unreviewed.length === 0;
  const compared = useComparison((state) => state.comparison?.nodes);
  const [chosenNode, setChosenNode] = useState(preferredNode);
  const { node, finding } = group.members.find((member) => member.node === chosenNode) ?? {
    node: group.nodes[0],
    finding: group.finding,
  };
  const details = useMemo(() => detailsOf(finding), [finding]);
  const { subject, detail } = headlineOf(group);
  const effects = consequencesOf(finding, compared?.find((diff) => diff.node === node)?.findings ?? []);
  const link = (place: EditPlace, file = place.file): ReactNode => (
    <LinkButton key={editText(place)} onClick={() => goToSource(place, node)}>
      {editText({ ...place, file })}
    </LinkButton>
  );

  return (
    <article aria-label="Change" className={styles.detail}>
      <header>
        <FindingMark finding={finding} size={18} />
        <div>
          <h2>{finding.type === 'problem' ? <Prose text={subject} /> : subject}</h2>
          <p>{detail}</p>
        </div>
        <Button
          variant={isReviewed ? 'default' : 'primary'}
          icon={Check}
          aria-pressed={isReviewed}
          title="R in the list"
          onClick={() => onReview(group)}
        >
          {isReviewed ? 'Reviewed' : 'Mark as reviewed'}
        </Button>
      </header>
      <div className={styles.facts} tabIndex={0}>
        <dl>
          <dt>{group.nodes.length === 1 ? 'Node' : countOf(group.nodes.length, 'node')}</dt>
          <dd>
            {group.nodes.length === 1 ? (
              node
            ) : (
              <>
                <Picker
                  label="Shown on"
                  choices={group.nodes.map((name) => ({ value: name, label: name }))}
                  value={node}
                  onChange={setChosenNode}
                />
                <span className={styles.muted}>
                  also on{' '}
                  {listOf(
                    group.nodes.filter((other) => other !== node),
                    2,
                  )}
                </span>
              </>
            )}
          </dd>
          {!isReviewed && unreviewed.length < group.nodes.length && (
            <>
              <dt>Not reviewed on</dt>
              <dd>{listOf(unreviewed, 4)}</dd>
            </>
          )}
          {finding.causes.length > 0 && (
            <>
              <dt>{finding.untraced ? 'One of' : 'Caused by'}</dt>
              <dd>
                {finding.causes.slice(0, MOST_CAUSES).map((cause) => link(cause))}
                {finding.causes.length > MOST_CAUSES && `and ${finding.causes.length - MOST_CAUSES} more`}
              </dd>
            </>
          )}
          {finding.type === 'resource' && finding.declaredAt && (
            <>
              <dt>Declared at</dt>
              <dd>{link(finding.declaredAt)}</dd>
            </>
          )}
          {effects.length > 0 && (
            <>
              <dt>Leads to</dt>
              <dd>{effects.join('; ')}</dd>
            </>
          )}
        </dl>
        {details.map(
          (note, index) =>
            note.kind === 'note' && (
              <p key={index} className={styles.note}>
                {note.secret && <Lock size={13} />}
                <span>
                  <Prose text={note.text} />{' '}
                  {note.place?.file &&
                    link(
                      {
                        ...note.place,
                        side: finding.type === 'problem' && finding.kind === 'cured' ? 'from' : undefined,
                      },
                      shortPath(note.place.file),
                    )}
                </span>
              </p>
            ),
        )}
        <ValueTable values={details.filter((each) => each.kind === 'value')} />
      </div>
      <TextChanges
        texts={details.filter((each) => each.kind === 'text')}
        path={'resource' in finding ? splitRef(finding.resource).title : ''}
      />
    </article>
  );
}

function consequencesOf(finding: TracedChange, all: TracedChange[]): string[] {
  if (finding.type !== 'resource' && finding.type !== 'assembled') return [];
  const { resource } = finding;
  return all
    .filter(
      (other) =>
        other.type === 'consequence' &&
        (other.kind === 'unmanaged' || other.kind === 'purged' ? other.resource : other.because) === resource,
    )
    .map(summaryOf);
}
