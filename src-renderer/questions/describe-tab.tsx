import { Share } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { isProfile, isRole } from '../../src-shared/code-map';
import { writePageHtml } from '../../src-shared/pages/html';
import { writePageMarkdown } from '../../src-shared/pages/markdown';
import type { Page } from '../../src-shared/pages/page';
import { descriptionPage } from '../../src-shared/questions/description-page';
import { handbookPage } from '../../src-shared/questions/handbook-page';
import { call } from '../api';
import { saveFile } from '../api/save-file';
import layout from '../overview/overview.module.css';
import { Compiling } from '../overview/parts';
import { useSurvey } from '../overview/survey-store';
import { useFleetReport } from '../overview/use-fleet-report';
import { useWorkbench } from '../store';
import { ErrorState, MenuButton, PanelBody, Picker, Spacer, toast, toastError, type Choice } from '../ui';
import { PageView } from './page-view';

/** Empty for the whole codebase. */
const EVERYTHING: Choice<string> = { value: '', label: 'The whole codebase' };

function useSubjects(): Choice<string>[] {
  const survey = useSurvey((state) => state.survey);
  const nodes = useWorkbench((state) => state.nodes);
  return useMemo(() => {
    const classes = [...new Set(survey?.uses.map(({ used }) => used))].sort();
    const rank = (name: string): number => (isRole(name) ? 0 : isProfile(name) ? 1 : 2);
    const names = new Set([...classes.sort((a, b) => rank(a) - rank(b)), ...(nodes ?? [])]);
    return [EVERYTHING, ...[...names].map((name) => ({ value: name, label: name }))];
  }, [survey, nodes]);
}

export function DescribeTab(): ReactNode {
  const [name, setName] = useState('');
  const subjects = useSubjects();
  const handbook = useFleetReport('questions/handbook', name ? undefined : { pictures: false });
  const description = useFleetReport('questions/describe', name ? { name } : undefined);
  const { error, loading, progress, reload } = name ? description : handbook;
  const page = useMemo(
    () =>
      name
        ? description.value && descriptionPage(description.value)
        : handbook.value && handbookPage(handbook.value),
    [name, description.value, handbook.value],
  );
  const fileName = name ? name.replace(/[^\w.]+/g, '-') : 'handbook';
  async function saveHtml(shown: Page): Promise<void> {
    if (!name) toast('Drawing the graphs of the handbook…');
    const { rev } = useWorkbench.getState();
    const whole = name ? shown : handbookPage(await call('questions/handbook', { rev, pictures: true }));
    await saveFile(`${fileName}.html`, writePageHtml(whole));
  }
  const ready = loading ? undefined : page;
  const items = ready && [
    {
      label: 'Save as HTML',
      hint: name ? undefined : 'with graphs',
      run: () => saveHtml(ready).catch(toastError),
    },
    {
      label: 'Save as Markdown',
      run: () => saveFile(`${fileName}.md`, writePageMarkdown(ready)).catch(toastError),
    },
  ];
  return (
    <PanelBody aria-label="Describe">
      <div className={layout.page}>
        <div className={layout.bar}>
          <Picker
            label="Role, class or node"
            placeholder={name}
            choices={subjects}
            typedChoice={(text) => ({ value: text, label: text })}
            value={name}
            onChange={setName}
          />
          <Spacer />
          <MenuButton icon={Share} label="Save" disabled={!ready} items={items ?? []}>
            Save
          </MenuButton>
        </div>
        {error !== undefined ? (
          <ErrorState title="It cannot be described" error={error} onRetry={reload} />
        ) : ready ? (
          <PageView key={name} blocks={ready.blocks} />
        ) : (
          <Compiling progress={progress} />
        )}
      </div>
    </PanelBody>
  );
}
