import { FileCode, FileDiff, FlaskConical, TriangleAlert } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Dependency, ForgeModule, ModuleInfo } from '../../src-shared/modules';
import { call } from '../api';
import { openPlace } from '../store';
import { Banner, LinkButton, PanelBody, PlaceLink, Section, TextInput } from '../ui';
import { ActionButton } from './action-button';
import { dayOf, DependencyBadge, StateBadge, STATES } from './marks';
import { failureOf, useModules } from './modules-store';
import styles from './modules.module.css';
import { offerPinEdit } from './pin-edit-dialog';
import { showUpstreamDifference } from './upstream-dialog';

const SOURCES = {
  forge: 'The Forge',
  git: 'Git',
  tarball: 'An archive',
  local: 'This codebase',
  unsupported: 'Not supported',
};

async function openMainFile({ path }: ModuleInfo, rev: string | undefined): Promise<void> {
  const own = (await call('files/all', { rev })).filter((file) => file.startsWith(`${path}/`));
  const file =
    [`${path}/manifests/init.pp`, `${path}/metadata.json`].find((each) => own.includes(each)) ?? own[0];
  if (file) openPlace({ file });
}

function Facts({ module: { path, pin, state } }: { module: ModuleInfo }): ReactNode {
  return (
    <dl className={styles.facts}>
      <dt>Path</dt>
      <dd>
        <code>{path}</code> <span className={styles.muted}>{STATES[state].meaning}</span>
      </dd>
      {pin && (
        <>
          <dt>Pinned to</dt>
          <dd>
            {pin.wanted} <PlaceLink place={pin.place} />
          </dd>
          <dt>From</dt>
          <dd>{pin.address ?? SOURCES[pin.source]}</dd>
        </>
      )}
      {pin?.resolved && (
        <>
          <dt>Resolved to</dt>
          <dd>
            <code>{pin.resolved.to.slice(0, 12)}</code> on {dayOf(pin.resolved.at)}
          </dd>
        </>
      )}
    </dl>
  );
}

function Trial({
  module: { name, pin },
  forge,
}: {
  module: ModuleInfo;
  forge: ForgeModule | undefined;
}): ReactNode {
  const [typed, setTyped] = useState<string>();
  const isGit = pin?.source === 'git';
  const version = (typed ?? (isGit ? '' : forge?.latest) ?? '').trim();
  const run = async (): Promise<void> =>
    void offerPinEdit(`Try ${name} ${version}`, await call('modules/try', { name, version }), true);
  return (
    <form className={styles.row} onSubmit={(event) => event.preventDefault()}>
      <TextInput
        label="Version to try"
        placeholder={isGit ? 'A tag, branch or commit' : 'A version'}
        list="module-versions"
        value={version}
        onChange={setTyped}
      />
      <datalist id="module-versions">
        {!isGit && forge?.versions.map((each) => <option key={each} value={each} />)}
      </datalist>
      <ActionButton type="submit" icon={FlaskConical} disabled={!version} run={run}>
        Try this version
      </ActionButton>
    </form>
  );
}

interface Link {
  name: string;
  module: ModuleInfo | undefined;
  dependency: Dependency;
}

function Links({
  title,
  links,
  onSelect,
}: {
  title: string;
  links: Link[];
  onSelect: (module: ModuleInfo) => void;
}): ReactNode {
  if (links.length === 0) return null;
  return (
    <Section title={title} count={links.length}>
      <ul className={styles.links}>
        {links.map(({ name, module, dependency }, index) => (
          <li key={index} className={styles.row}>
            {module ? <LinkButton onClick={() => onSelect(module)}>{name}</LinkButton> : name}
            <span className={styles.muted}>{dependency.range}</span>
            <DependencyBadge dependency={dependency} />
          </li>
        ))}
      </ul>
    </Section>
  );
}

function Warnings({ module, forge }: { module: ModuleInfo; forge: ForgeModule | undefined }): ReactNode {
  const failure = useModules(({ failures }) => failureOf(module, failures));
  const { reason, successor } = forge?.deprecation ?? {};
  const warnings = [
    failure,
    module.note,
    forge?.deprecation &&
      `Deprecated${reason ? `: ${reason}` : ''}.${successor ? ` Its successor is ${successor}.` : ''}`,
  ];
  return warnings.filter(Boolean).map((warning, index) => (
    <Banner key={index} tone="warning" icon={TriangleAlert}>
      {warning}
    </Banner>
  ));
}

interface ModuleDetailProps {
  module: ModuleInfo;
  all: readonly ModuleInfo[];
  rev: string | undefined;
  onSelect: (module: ModuleInfo) => void;
}

export function ModuleDetail({ module, all, rev, onSelect }: ModuleDetailProps): ReactNode {
  const { name, slug, version, state, pin } = module;
  const news = useModules((modules) => modules.news[name]);
  const forge = news && 'forge' in news ? news.forge : undefined;
  const needs = module.dependencies.map((dependency) => ({
    name: dependency.slug,
    module: all.find((each) => each.name === dependency.name),
    dependency,
  }));
  const neededBy = all.flatMap((other) =>
    other.dependencies
      .filter((each) => each.name === name)
      .map((dependency) => ({ name: other.name, module: other, dependency })),
  );
  const isCopy = (state === 'committed' || state === 'deployed') && slug && version;
  const canTry = !rev && state !== 'committed' && (pin?.source === 'forge' || pin?.source === 'git');
  return (
    <PanelBody role="region" aria-label={`Module ${name}`}>
      <Warnings module={module} forge={forge} />
      <div className={styles.summary}>
        <h2 className={styles.row}>
          {slug ?? name} <span className={styles.muted}>{version}</span> <StateBadge state={state} />
        </h2>
        {forge?.summary && <p>{forge.summary}</p>}
        <Facts module={module} />
        <div className={styles.row}>
          {state !== 'missing' && (
            <ActionButton icon={FileCode} run={() => openMainFile(module, rev)}>
              Open
            </ActionButton>
          )}
          {isCopy && (
            <ActionButton
              icon={FileDiff}
              title="Fetches that release from the Forge"
              run={() => showUpstreamDifference(module, rev)}
            >
              Compare with release {version}
            </ActionButton>
          )}
          {canTry && <Trial module={module} forge={forge} />}
        </div>
      </div>
      <Links title="Needs" links={needs} onSelect={onSelect} />
      <Links title="Needed by" links={neededBy} onSelect={onSelect} />
    </PanelBody>
  );
}
