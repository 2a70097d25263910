import { EyeOff } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { RenderedTemplate } from '../../../src-shared/editor';
import { EmptyState, Picker, Truncated } from '../../ui';
import styles from '../editor.module.css';
import { TextViewer } from '../monaco/text-viewer';

/** What a template gave on the chosen node. One used by a define has an output for each resource. */
export function RenderedOutput({
  path,
  renderings,
}: {
  path: string;
  renderings: RenderedTemplate[];
}): ReactNode {
  const [chosen, setChosen] = useState('0');
  const shown = renderings[Number(chosen)] ?? renderings[0];
  if (!shown) return null;
  const choices = renderings.map(({ container }, index) => ({ value: String(index), label: container }));
  return (
    <section aria-label="Rendered output" className={styles.body}>
      <div className={styles.strip}>
        {renderings.length > 1 ? (
          <Picker
            label="Rendered for"
            variant="ghost"
            className={styles.choice}
            value={chosen}
            choices={choices}
            onChange={setChosen}
          />
        ) : (
          <Truncated muted>Rendered for {shown.container}</Truncated>
        )}
      </div>
      {shown.text === null ? (
        <EmptyState icon={EyeOff} title="This output is Sensitive" />
      ) : (
        <TextViewer path={path.replace(/\.(?:epp|erb)$/, '')} label="Rendered text" text={shown.text} />
      )}
    </section>
  );
}
