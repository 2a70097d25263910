/** What a problem lacks, said in words, with the button that supplies it. */
import { BadgeCheck, CircleHelp, Layers, PackageX, SquareFunction, Tag, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Lack } from '../../src-shared/diagnostic';
import { Button } from '../ui';
import { askForStub, doWithoutModules, stubKeyOf } from './changes';
import { askForLackingFact } from './fact-dialog';

interface Remedy {
  readonly icon: LucideIcon;
  readonly noun: string;
  /** It ends in `…` if it asks for a value. */
  readonly action: string;
  apply(lack: Lack, nodes: readonly string[]): unknown;
}

const stub = (lack: Lack): unknown => askForStub(stubKeyOf(lack), lack.choices?.[0]);

export const REMEDIES: Record<Lack['kind'], Remedy> = {
  fact: { icon: Tag, noun: 'fact', action: 'Set…', apply: askForLackingFact },
  extension: { icon: BadgeCheck, noun: 'certificate extension', action: 'Set…', apply: askForLackingFact },
  key: { icon: Layers, noun: 'Hiera key', action: 'Set…', apply: stub },
  module: {
    icon: PackageX,
    noun: 'module',
    action: 'Do without',
    apply: ({ name }) => doWithoutModules([name]),
  },
  answer: { icon: CircleHelp, noun: 'answer to', action: 'Stub…', apply: stub },
  function: { icon: SquareFunction, noun: 'result of', action: 'Stub…', apply: stub },
};

/** `nodes` are those known to lack it. */
export function RemedyButton({ lack, nodes }: { lack: Lack; nodes: readonly string[] }): ReactNode {
  const { action, apply } = REMEDIES[lack.kind];
  return (
    <Button aria-label={`${action.replace('…', '')} ${lack.name}`} onClick={() => apply(lack, nodes)}>
      {action}
    </Button>
  );
}
