import {
  ArrowLeftRight,
  Database,
  FileJson,
  FlaskConical,
  GitBranch,
  GitCommitHorizontal,
  Pencil,
  SlidersHorizontal,
  Tag,
} from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import type { Revision } from '../../src-shared/api/codebase';
import type { ComparisonRequest, SideRequest } from '../../src-shared/api/diff';
import { ageOf, SITE_SIDE } from '../../src-shared/site';
import { countOf } from '../../src-shared/wording';
import { useRequest } from '../api/use-request';
import { connectToPuppetDb } from '../site/connect-dialog';
import { useWorkbench } from '../store';
import { Checkbox, IconButton, Picker, showDialog, Spacer, toastError, Toolbar, type Choice } from '../ui';
import styles from './compare.module.css';
import { chooseComparison } from './comparison-store';
import { OptionsDialog } from './options-dialog';

/** Git allows no space in a name, so none of these can be a revision. */
const WORKING_TREE = 'working tree';
const SAVED_CATALOG = 'saved catalog';
const LIVE_SITE = 'live site';

interface SidesBarProps {
  request: ComparisonRequest;
  revisions: Revision[];
  children: ReactNode;
}

export function SidesBar({ request, revisions, children }: SidesBarProps): ReactNode {
  const change = (part: Partial<ComparisonRequest>): void => chooseComparison({ ...request, ...part });
  const { from, to, ignoring, nodes } = request;
  const hasOptions =
    [from, to].some((side) => side.node ?? side.facts ?? side.factOverrides ?? side.edits) ||
    Boolean(nodes?.length) ||
    Object.values(ignoring ?? {}).flat().length > 0;
  const lastSwap = useRef<{ before: ComparisonRequest; after: ComparisonRequest }>(undefined);

  /** The way back starts where the branch ends, not where it began: from the merge base it would be empty. */
  function swap(): void {
    const isSwappingBack = lastSwap.current?.after === request;
    const mergeBase = isSwappingBack && lastSwap.current?.before.mergeBase;
    const after = { ...request, from: to, to: from, mergeBase };
    lastSwap.current = { before: request, after };
    chooseComparison(after);
  }

  const showOptions = (): unknown =>
    showDialog((close) => <OptionsDialog request={request} onClose={close} />);
  return (
    <Toolbar>
      <span className={styles.caption}>From</span>
      <SidePicker
        label="From"
        side={from}
        revisions={revisions}
        onChange={(side) => change({ from: side })}
      />
      <IconButton icon={ArrowLeftRight} label="Swap the sides" onClick={swap} />
      <span className={styles.caption}>to</span>
      <SidePicker label="To" side={to} revisions={revisions} onChange={(side) => change({ to: side })} />
      {revisions.length > 0 && !from.catalog && !to.catalog && (
        <span className={styles.spaced}>
          <Checkbox
            label="From the merge base"
            title="Leave out what the old side has gained since the two parted"
            checked={request.mergeBase ?? false}
            onChange={(mergeBase) => change({ mergeBase })}
          />
        </span>
      )}
      <IconButton
        icon={SlidersHorizontal}
        label="Nodes, facts and ignore rules"
        pressed={hasOptions}
        onClick={showOptions}
      />
      <Spacer />
      {children}
    </Toolbar>
  );
}

interface SidePickerProps {
  label: string;
  side: SideRequest;
  revisions: Revision[];
  onChange: (side: SideRequest) => void;
}

function SidePicker({ label, side, revisions, onChange }: SidePickerProps): ReactNode {
  const fileInput = useRef<HTMLInputElement>(null);
  const { value: site } = useRequest(
    'site/read',
    {},
    useWorkbench((state) => state.inputsVersion),
  );
  const [shownAt] = useState(Date.now);
  const isSite = side.catalog !== undefined && 'site' in side.catalog;
  const tried = side.edits && `Trial of ${Object.keys(side.edits).join(', ')}`;
  const choices: Choice[] = [
    { value: WORKING_TREE, label: 'Working tree', detail: 'with unsaved edits', icon: Pencil },
    ...revisions.map(({ name, kind, subject }) => ({
      value: name,
      label: name,
      detail: subject,
      icon: kind === 'tag' ? Tag : GitBranch,
    })),
    {
      value: LIVE_SITE,
      label: site ? 'The live site' : 'The live site…',
      detail: site ? `${countOf(site.catalogs, 'catalog')}, ${ageOf(site, shownAt)}` : 'connect to PuppetDB',
      icon: Database,
    },
    {
      value: SAVED_CATALOG,
      label: 'A saved catalog…',
      detail: 'JSON from Puppet or PuppetDB',
      icon: FileJson,
    },
  ];

  function choose(value: string): void {
    if (value === SAVED_CATALOG) fileInput.current?.click();
    else if (value === LIVE_SITE && site) onChange({ catalog: SITE_SIDE });
    else if (value === LIVE_SITE) connectToPuppetDb();
    else
      onChange({
        ...side,
        catalog: undefined,
        edits: undefined,
        rev: value === WORKING_TREE ? undefined : value,
      });
  }

  function load(input: HTMLInputElement): void {
    const file = input.files?.[0];
    file?.text().then((text) => onChange({ catalog: { name: file.name, text } }), toastError);
    input.value = '';
  }

  return (
    <>
      <Picker
        label={label}
        choices={choices}
        className={styles.side}
        icon={
          isSite ? Database : side.catalog ? FileJson : tried ? FlaskConical : side.rev ? GitBranch : Pencil
        }
        value={isSite ? LIVE_SITE : side.catalog || tried ? undefined : (side.rev ?? WORKING_TREE)}
        placeholder={side.catalog?.name ?? tried ?? side.rev}
        typedChoice={(text) => ({
          value: text,
          label: text,
          detail: 'as a commit',
          icon: GitCommitHorizontal,
        })}
        onChange={choose}
      />
      <input ref={fileInput} type="file" accept=".json" hidden onChange={(event) => load(event.target)} />
    </>
  );
}
