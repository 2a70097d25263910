/** The cards of the summary: each lists findings once, with the nodes that have them. */
import { ArrowRight, CircleCheck, CircleHelp } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ExportFlow, OnNodes, OpenUnknown, Survey } from '../../src-shared/api/overview';
import { describeBasis, isSound } from '../../src-shared/basis';
import { splitRef } from '../../src-shared/catalog';
import { labelOf } from '../../src-shared/diagnostic';
import { someOf } from '../../src-shared/fleet-wording';
import { askForStub, change, setEntry } from '../settings/changes';
import { useWorkbench } from '../store';
import {
  Badge,
  Button,
  countOf,
  LinkButton,
  PlaceLink,
  Prose,
  SeverityIcon,
  Switch,
  toastError,
} from '../ui';
import styles from './overview.module.css';
import { Card, exploreNode, NodesButton, Rows } from './parts';

interface Props {
  survey: Survey;
}

export function GapsCard({ survey: { basis } }: Props): ReactNode {
  if (basis.gaps.length === 0) return null;
  return (
    <Card title="Gaps in the fleet" count={basis.gaps.length}>
      <Rows items={basis.gaps} first={4}>
        {({ message, remedy, place }) => (
          <>
            <SeverityIcon severity="warning" />
            <span className={styles.finding}>
              <span>{message}</span>
              <span className={styles.muted}>
                {remedy} <PlaceLink place={place} />
              </span>
            </span>
          </>
        )}
      </Rows>
    </Card>
  );
}

export function ProblemsCard({ survey: { basis, problems, nodes } }: Props): ReactNode {
  if (problems.length === 0) {
    if (nodes.length === 0 || basis.nodes < nodes.length) return null;
    if (!isSound(basis))
      return (
        <p className={styles.muted}>
          No error or warning was found in what could be evaluated. {describeBasis(basis)}
        </p>
      );
    return (
      <p className={styles.allClear}>
        <CircleCheck size={15} />
        No node has an error or a warning.
      </p>
    );
  }
  return (
    <Card title="Problems by cause" count={problems.length}>
      <Rows items={problems} first={4}>
        {({ severity, code, puppetFailsToo, message, place, nodes: [first = 0, ...rest] }) => (
          <>
            <SeverityIcon severity={labelOf({ severity, code, puppetFailsToo })} />
            <span className={styles.finding}>
              <span className={styles.clamped}>
                <Prose text={message} />
              </span>
              <span className={styles.muted}>
                {code}{' '}
                {place.file && (
                  <LinkButton onClick={() => exploreNode(nodes[first]?.name ?? '', place)}>
                    {place.file}:{place.line ?? 1}
                  </LinkButton>
                )}
              </span>
            </span>
            <NodesButton nodes={[first, ...rest]} place={place} />
          </>
        )}
      </Rows>
    </Card>
  );
}

export function UnknownsCard({ survey }: Props): ReactNode {
  const unknowns = survey.unknowns.filter(({ kind, key, message }) => kind !== 'made-up' || key !== message);
  if (unknowns.length === 0) return null;
  return (
    <Card title="Cannot be known offline" count={unknowns.length}>
      <Rows items={unknowns}>
        {({ key, kind, message, place, stubbed, nodes }) => (
          <>
            <CircleHelp size={14} />
            <span className={styles.finding}>
              <code className={styles.clamped}>{key}</code>
              <span className={styles.muted}>
                <Prose text={message} /> <PlaceLink place={place} />
              </span>
            </span>
            <Badge tone={stubbed ? 'success' : 'neutral'}>{stubbed ? 'stubbed' : kind}</Badge>
            <NodesButton nodes={nodes} place={place} />
            <StubButton unknown={{ key, message, stubbed }} />
          </>
        )}
      </Rows>
    </Card>
  );
}

/** What is keyed by its message is a fault in the set-up, which no value can answer. */
function StubButton({ unknown }: { unknown: Pick<OpenUnknown, 'key' | 'message' | 'stubbed'> }): ReactNode {
  const { key, message, stubbed } = unknown;
  if (key === message) return null;
  if (!key.startsWith('module '))
    return (
      <Button aria-label={`Stub ${key}`} onClick={() => askForStub(key)}>
        Stub…
      </Button>
    );
  return (
    <Button
      title="Code that needs the module is skipped. With a stub, that no longer marks a node incomplete."
      onClick={() => setEntry('stubs', key, stubbed ? undefined : 'empty').catch(toastError)}
    >
      {stubbed ? 'Remove stub' : 'Stub as empty'}
    </Button>
  );
}

export function StagesCard({ survey }: Props): ReactNode {
  if (survey.stages.every(({ name }) => name === 'main')) return null;
  const stages = survey.stages.toSorted(
    (a, b) => depthOf(a.name, survey) - depthOf(b.name, survey) || a.name.localeCompare(b.name),
  );
  return (
    <Card title="Stages" count={new Set(stages.map(({ name }) => name)).size}>
      <Rows items={stages}>
        {({ name, after, classes, nodes }) => (
          <>
            <strong>{name}</strong>
            {after.length > 0 && <span className={styles.muted}>after {after.join(', ')}</span>}
            <code className={styles.grow}>
              {name === 'main' ? 'every other class' : someOf(classes) || 'no classes'}
            </code>
            <NodesButton nodes={nodes} />
          </>
        )}
      </Rows>
    </Card>
  );
}

/** How many stages run before one. Stages may form a cycle, so each is counted once. */
function depthOf(name: string, { stages }: Survey): number {
  const earlier = new Set([name]);
  for (const each of earlier)
    for (const stage of stages) if (stage.name === each) stage.after.forEach((other) => earlier.add(other));
  return earlier.size;
}

/** By exporter and type, since one node often exports dozens of one kind. */
function groupedFlows(flows: readonly OnNodes<ExportFlow>[]): (OnNodes<ExportFlow> & { count: number })[] {
  const groups = new Map<string, OnNodes<ExportFlow> & { count: number }>();
  for (const flow of flows) {
    const key = [flow.exporter, splitRef(flow.resource).type, flow.nodes].join();
    groups.set(key, { ...flow, count: (groups.get(key)?.count ?? 0) + 1 });
  }
  return [...groups.values()];
}

export function ExportsCard({ survey: { exports, unknowns } }: Props): ReactNode {
  const isOn = useWorkbench(({ settings }) => settings?.effective.collectExports ?? true);
  if (exports.length === 0 && !unknowns.some(({ key }) => key.endsWith('<<| |>>'))) return null;
  const toggle = (
    <Switch
      label="Collect across nodes"
      checked={isOn}
      onChange={(collectExports) => change({ collectExports })}
    />
  );
  return (
    <Card title="Exported resources" count={exports.length} actions={toggle}>
      <Rows items={groupedFlows(exports)}>
        {({ exporter, resource, place, nodes, count }) => (
          <>
            <span>{exporter}</span>
            <code className={styles.grow}>
              {count === 1 ? resource : countOf(count, `${splitRef(resource).type} resource`)}{' '}
              <PlaceLink place={place} />
            </code>
            <ArrowRight size={14} role="img" aria-label="collected by" />
            {nodes.length > 0 ? (
              <NodesButton nodes={nodes} />
            ) : (
              <span className={styles.muted}>{isOn ? 'no node' : 'not known'}</span>
            )}
          </>
        )}
      </Rows>
    </Card>
  );
}
