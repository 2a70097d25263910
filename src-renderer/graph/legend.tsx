import { Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { caveatsOf, legendOf, omissionsOf } from '../../src-shared/graph/legend';
import { paintEdge } from '../../src-shared/graph/paint-edge';
import type { Palette } from '../../src-shared/graph/palette';
import type { View } from '../../src-shared/graph/view';
import { PopoverButton } from '../ui';
import styles from './overlays.module.css';

const SAMPLE = [
  { x: 1, y: 5 },
  { x: 25, y: 5 },
];

interface LegendProps {
  view: View;
  palette: Palette;
}

/** One line along the bottom. Where that is too short, a button shows all of it. */
export function Legend(props: LegendProps): ReactNode {
  return (
    <>
      <Entries {...props} className={styles.legend} />
      <PopoverButton
        icon={Info}
        label="Whole legend"
        content={<Entries {...props} className={styles.wholeLegend} />}
      />
    </>
  );
}

function Entries({ view, palette, className }: LegendProps & { className: string | undefined }): ReactNode {
  const omissions = omissionsOf(view);
  return (
    <ul aria-label="Legend" className={className}>
      {caveatsOf(view).map((caveat) => (
        <li key={caveat} className={styles.caveat}>
          <TriangleAlert size={12} /> {caveat}
        </li>
      ))}
      {legendOf(view).map((entry) => (
        <li key={entry.label}>
          <svg width={26} height={10} aria-hidden>
            {paintEdge({ ...entry, points: SAMPLE }, palette).map(
              (shape, index) =>
                shape.shape === 'path' && (
                  <path
                    key={index}
                    d={shape.data}
                    fill={shape.fill ?? 'none'}
                    stroke={shape.stroke}
                    strokeWidth={shape.strokeWidth}
                    strokeDasharray={shape.dash?.join(' ')}
                    strokeLinecap="round"
                  />
                ),
            )}
          </svg>
          {entry.label}
        </li>
      ))}
      {omissions.length > 0 && <li>Hidden: {omissions.join(', ')}</li>}
    </ul>
  );
}
