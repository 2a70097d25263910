import { FlaskConical, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { JsonObject, SettingPath } from '../../src-shared/settings';
import { useWorkbench } from '../store';
import { countOf, MenuButton, toastError, type MenuItem } from '../ui';
import { removeAt } from './changes';
import styles from './settings.module.css';
import { valueText } from './value-text';

const MOST_SHOWN = 12;

const removals = (at: SettingPath, facts: JsonObject = {}, where: string): MenuItem[] =>
  Object.entries(facts).map(([name, value]) => ({
    label: `${name} = ${valueText(value)}`,
    hint: where,
    icon: Trash2,
    run: () => removeAt([...at, 'factOverrides', name]).catch(toastError),
  }));

/** Says, in every view, that results rest on facts that no machine reported. */
export function ChangedFactsMenu(): ReactNode {
  const settings = useWorkbench((state) => state.settings?.effective);
  const chosen = useWorkbench((state) => state.node);
  const nodes = Object.entries(settings?.nodes ?? {})
    .filter(([, { hidden }]) => !hidden)
    .sort(([a], [b]) => Number(b === chosen) - Number(a === chosen));
  const all = [
    ...removals([], settings?.factOverrides, 'all nodes'),
    ...nodes.flatMap(([name, { factOverrides }]) => removals(['nodes', name], factOverrides, name)),
  ];
  if (all.length === 0) return null;
  const items: MenuItem[] = [{ heading: 'Remove a changed fact' }, ...all.slice(0, MOST_SHOWN)];
  if (all.length > MOST_SHOWN) items.push({ note: `Settings has ${all.length - MOST_SHOWN} more.` });
  const label = countOf(all.length, 'changed fact');
  return (
    <MenuButton variant="ghost" className={styles.whatIf} icon={FlaskConical} label={label} items={items}>
      {label}
    </MenuButton>
  );
}
