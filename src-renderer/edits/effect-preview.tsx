import { ShieldCheck, TriangleAlert } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Params } from '../../src-shared/api';
import { describeBasis, isSound } from '../../src-shared/basis';
import { describeEditEffect, objectionTo, type EditEffect } from '../../src-shared/edit-effect';
import { listOf } from '../../src-shared/wording';
import { useRequest } from '../api/use-request';
import { BasisNote } from '../overview/basis-note';
import { useWorkbench } from '../store';
import { countOf, ErrorState, LinkButton, LoadingState, Prose } from '../ui';
import type { Async } from '../ui/use-async';
import styles from './effect.module.css';

const FIRST_SHOWN = 6;
const PAGE = 100;

/** Asked again if a file changes meanwhile. Asks nothing while `question` is undefined. */
export function useEditEffect(question: Params<'edits/effect'> | undefined): Async<EditEffect> {
  const inputsVersion = useWorkbench((state) => state.inputsVersion);
  return useRequest('edits/effect', question, inputsVersion);
}

/** Whether the edit is known to change no node that it should not. */
export const isKnownSafe = ({ loading, value }: Async<EditEffect>): boolean =>
  !loading && value !== undefined && objectionTo(value) === undefined;

/** What a fix, an upgrade's rewrites or a rename would change on which nodes, once `useEditEffect` knows. */
export function EffectPreview({ answer }: { answer: Async<EditEffect> }): ReactNode {
  if (answer.loading) return <LoadingState label="Comparing every node with and without the edit…" />;
  if (answer.error)
    return <ErrorState title="The effect is not known" error={answer.error} onRetry={answer.reload} />;
  return answer.value && <Effect effect={answer.value} />;
}

export function Effect({ effect }: { effect: EditEffect }): ReactNode {
  const { changes, basis, readers } = effect;
  const [shown, setShown] = useState(FIRST_SHOWN);
  const isSafe = objectionTo(effect) === undefined;
  return (
    <section aria-label="Effect on the nodes" className={styles.effect}>
      <header data-tone={isSafe ? 'success' : 'warning'}>
        {isSafe ? <ShieldCheck size={14} /> : <TriangleAlert size={14} />}
        <span>
          <Prose text={describeEditEffect(effect)} />
        </span>
      </header>
      {changes.length > 0 && (
        <ul aria-label="What else changes">
          {changes.slice(0, shown).map(({ sign, summary, nodes }, index) => (
            <li key={index}>
              <span aria-hidden>{sign}</span>
              <code>{summary}</code>
              <span title={nodes.join('\n')}>
                {nodes.length > 1 && nodes.length === basis.nodes
                  ? `all ${nodes.length} nodes`
                  : listOf(nodes)}
              </span>
            </li>
          ))}
        </ul>
      )}
      {changes.length > shown && (
        <p>
          <LinkButton onClick={() => setShown(shown + PAGE)}>
            Show more ({changes.length - shown} left)
          </LinkButton>
        </p>
      )}
      {isSound(basis) ? (
        <p>
          {describeBasis(basis)} {countOf(readers, 'reads', 'read')} the edited files.
        </p>
      ) : (
        <BasisNote basis={basis} />
      )}
    </section>
  );
}
