import { FolderLock, Settings2 } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import type { Survey } from '../../src-shared/api/overview';
import type { SettingsView } from '../../src-shared/api/settings';
import { basisOf } from '../../src-shared/basis';
import { waitingNode } from '../../src-shared/waiting-node';
import { MissingModulesBanner } from '../modules/missing-banner';
import { allowFolders } from '../settings/changes';
import { LAYOUT_TITLES } from '../settings/wording';
import { useSiteAge } from '../site/site-setting';
import { showView, useWorkbench } from '../store';
import { Banner, Button, ErrorState, LoadingState, PanelBody } from '../ui';
import { BlockersCard } from './blockers-card';
import { CodeMap } from './code-map';
import { ExportsCard, GapsCard, ProblemsCard, StagesCard, UnknownsCard } from './findings';
import { MissingCard } from './missing-card';
import { NodeList } from './node-list';
import styles from './overview.module.css';
import { ServerFoldersCard } from './server-folders-card';
import { startSurvey, useSurvey } from './survey-store';

/** The names are known at once, while the survey may have to wait for a worker. */
const surveyOfNames = (names: readonly string[]): Survey => ({
  basis: basisOf([], []),
  nodes: names.map((name) => waitingNode({ name, origin: 'definition', place: {} })),
  problems: [],
  uses: [],
  unknowns: [],
  missing: [],
  stages: [],
  exports: [],
});

export function SummaryTab(): ReactNode {
  const surveyed = useSurvey((state) => state.survey);
  const names = useWorkbench((state) => state.nodes);
  const survey = useMemo(() => surveyed ?? (names && surveyOfNames(names)), [surveyed, names]);
  const failure = useSurvey((state) => state.failure);
  const settings = useWorkbench((state) => state.settings);
  const isCompiling = useSurvey(({ progress }) => progress !== undefined);
  if (failure)
    return (
      <ErrorState
        title="The nodes could not be listed"
        error={new Error(failure.message)}
        onRetry={startSurvey}
      />
    );
  if (!survey) return <LoadingState label="Looking for nodes…" />;
  const isStarting = isCompiling && survey.nodes.every(({ state }) => state === 'waiting');
  return (
    <div className={styles.summary}>
      <NodeList nodes={survey.nodes} />
      <PanelBody aria-label="Summary">
        <div className={styles.page}>
          {settings && <Heading settings={settings} survey={survey} />}
          {settings && <Notices settings={settings} survey={survey} />}
          {isStarting && (
            <LoadingState label="Compiling the first node. The map and the problems fill in from there…" />
          )}
          {!isCompiling && <BlockersCard survey={survey} />}
          <GapsCard survey={survey} />
          <MissingCard survey={survey} />
          {settings && <ServerFoldersCard folders={settings.layout.serverFolders} />}
          <ProblemsCard survey={survey} />
          <CodeMap survey={survey} />
          <UnknownsCard survey={survey} />
          <StagesCard survey={survey} />
          <ExportsCard survey={survey} />
        </div>
      </PanelBody>
    </div>
  );
}

function Heading({
  settings,
  survey: { basis, nodes },
}: {
  settings: SettingsView;
  survey: Survey;
}): ReactNode {
  const name = useWorkbench(({ codebase }) => codebase?.name);
  const siteAge = useSiteAge();
  const { layout, presets, puppet, testFactsFiles } = settings;
  const preset = presets.find(({ id }) => nodes.some(({ factsSource }) => factsSource === id));
  const evaluated = nodes.filter(({ status }) => status !== 'not-evaluated' && status !== 'empty');
  const count = (...states: string[]): number =>
    evaluated.filter(({ state }) => states.includes(state)).length;
  const doubts = [
    { label: 'empty', value: basis.empty.length, tone: 'warning' },
    { label: 'not evaluated', value: basis.notEvaluated.length, tone: 'warning' },
  ];
  const figures: { label: string; value: number; tone?: string }[] = [
    { label: 'compile', value: count('ok') },
    { label: 'have errors', value: count('errors', 'failed'), tone: 'danger' },
    ...doubts.filter(({ value }) => value > 0),
    { label: 'incomplete', value: nodes.filter(({ incomplete }) => incomplete).length, tone: 'warning' },
    { label: 'resources', value: nodes.reduce((sum, { resources }) => sum + resources, 0) },
  ];
  return (
    <header className={styles.heading}>
      <div>
        <h1>{name}</h1>
        <p className={styles.muted}>
          {[
            LAYOUT_TITLES[layout.kind] + (layout.root && ` in ${layout.root}/`),
            `Puppet ${puppet}`,
            siteAge && `snapshot taken ${siteAge}`,
            preset && `made-up facts of ${[preset.title, ...testFactsFiles].join(' and ')}`,
          ]
            .filter(Boolean)
            .join(' · ')}
          <Button variant="ghost" icon={Settings2} onClick={() => showView('settings')}>
            Change
          </Button>
        </p>
      </div>
      <dl className={styles.figures}>
        {figures.map(({ label, value, tone }) => (
          <div key={label} data-tone={value > 0 ? tone : undefined}>
            <dt>{label}</dt>
            <dd>{value.toLocaleString('en')}</dd>
          </div>
        ))}
      </dl>
    </header>
  );
}

function Notices({ settings, survey }: { settings: SettingsView; survey: Survey }): ReactNode {
  const rev = useWorkbench((state) => state.rev);
  const met = survey.unknowns.flatMap(({ folder }) => folder ?? []);
  const outside = [...new Set([...settings.outsideFolders, ...met])].filter(
    (folder) => !settings.own.allowRead?.includes(folder),
  );
  return (
    <>
      {outside.length > 0 && (
        <Banner
          tone="warning"
          icon={FolderLock}
          action={<Button onClick={() => allowFolders(outside)}>Allow reading</Button>}
        >
          Links or paths lead out of the codebase, to <code>{outside.join(', ')}</code>. Nothing there has
          been read.
        </Banner>
      )}
      <MissingModulesBanner rev={rev} />
    </>
  );
}
