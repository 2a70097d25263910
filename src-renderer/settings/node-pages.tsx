import { FileUp, Plus, Server } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import type { Json } from '../../src-shared/catalog';
import { messageOf } from '../../src-shared/failure';
import { flatFacts, isObject, type JsonObject, type NodeSettings } from '../../src-shared/settings';
import { useRequest } from '../api/use-request';
import { SiteSetting, useSiteAge } from '../site/site-setting';
import { useWorkbench } from '../store';
import {
  Banner,
  Button,
  EmptyState,
  Picker,
  SearchField,
  Switch,
  toastError,
  Truncated,
  VirtualList,
} from '../ui';
import { addNode } from './add-node-dialog';
import { BoundSwitch, BoundText } from './bound';
import { askForFact, change, changeNode, setAt } from './changes';
import type { PageProps } from './codebase-pages';
import { Fault, Setting, TableSetting } from './controls';
import { importFacts } from './import-facts';
import styles from './settings.module.css';
import { parseValue, valueText } from './value-text';

interface FactsPickerProps extends PageProps {
  value: string | undefined;
  unset: string;
  onChange: (facts: string | undefined) => unknown;
}

function FactsPicker({ settings: { presets }, value = '', unset, onChange }: FactsPickerProps): ReactNode {
  const choices = [
    { value: '', label: unset },
    ...presets.map(({ id, title }) => ({ value: id, label: title })),
  ];
  const typed = (path: string): { value: string; label: string } => ({
    value: path,
    label: `The file or folder ${path}`,
  });
  return (
    <Picker
      label="Facts"
      choices={choices}
      value={value}
      placeholder={value}
      typedChoice={typed}
      onChange={(facts) => onChange(facts || undefined)}
    />
  );
}

export function FactsPage({ settings }: PageProps): ReactNode {
  const { effective, presets, preset } = settings;
  const hasSnapshot = useSiteAge() !== undefined;
  const hidden = Object.entries(effective.nodes ?? {}).filter(([, node]) => node.hidden);
  return (
    <>
      <h2>All nodes</h2>
      <SiteSetting />
      <Setting
        title="Facts"
        hint="A preset, or type the path of a file or of a folder with one file for each node."
      >
        <FactsPicker
          settings={settings}
          value={effective.facts}
          unset={
            hasSnapshot
              ? "The site's snapshot"
              : `facts/ if there is one, or else ${presets.find(({ id }) => id === preset)?.title}`
          }
          onChange={(facts) => change({ facts: facts ?? null })}
        />
        <Fault at={['facts']} />
      </Setting>
      <Setting
        title="More nodes"
        hint="Facts may come from facter, puppet facts, a server's cache, PuppetDB or Onceover."
      >
        <div className={styles.line}>
          <Button icon={FileUp} onClick={() => importFacts()}>
            Import facts…
          </Button>
          <Button icon={Plus} onClick={addNode}>
            Add a node or class…
          </Button>
        </div>
        {hidden.map(([name]) => (
          <Button
            key={name}
            variant="ghost"
            onClick={() => changeNode(name, (node) => ({ ...node, hidden: false })).catch(toastError)}
          >
            List {name} again
          </Button>
        ))}
      </Setting>
      <TableSetting
        at={['factOverrides']}
        title="Changed facts"
        hint="By dotted name. null removes a fact."
        example={['os.release.major', '"12"']}
      />
      <TableSetting
        at={['factDefaults']}
        title="Default facts"
        hint="For nodes that have no such fact. The others keep their own."
        example={['datacenter', 'ams']}
      />
      <BoundText
        name="enc"
        title="Classifier output"
        hint="A folder of saved ENC or Foreman YAML, one file for each node. A classifier is never run."
      />
      <BoundSwitch
        name="collectExports"
        title="Exported resources"
        hint="Every node is compiled, to learn what it exports, once a node runs an exported collector or a query."
        detected
        label="Collect across nodes"
      />
    </>
  );
}

const asObject = (value: Json | undefined): JsonObject => (isObject(value) ? value : {});

export function NodePage({ settings }: PageProps): ReactNode {
  const name = useWorkbench((state) => state.node);
  const version = useWorkbench(({ view, inputsVersion }) =>
    view === 'settings' ? inputsVersion : undefined,
  );
  const { value: facts, error } = useRequest(
    'facts/read',
    name && version !== undefined ? { node: name } : undefined,
    version,
  );
  if (name === undefined)
    return (
      <EmptyState
        icon={Server}
        title="No node is chosen"
        action={<Button onClick={addNode}>Add a node</Button>}
      />
    );
  const effective = settings.effective.nodes?.[name] ?? {};
  const at = ['nodes', name];
  const set = (fields: NodeSettings): unknown =>
    changeNode(name, (node) => ({ ...node, ...fields })).catch(toastError);
  return (
    <>
      <h2>{name}</h2>
      {error !== undefined && <Banner tone="danger">{messageOf(error)}</Banner>}
      <Setting title="Facts" hint={facts && `Now from ${facts.source}`}>
        <div className={styles.line}>
          <FactsPicker
            settings={settings}
            value={effective.facts}
            unset="As for all nodes"
            onChange={(source) => set({ facts: source })}
          />
          <Button icon={FileUp} onClick={() => importFacts(name)}>
            Import…
          </Button>
        </div>
        <Fault at={[...at, 'facts']} />
        {facts && <FactList facts={facts.facts} node={name} />}
      </Setting>
      <TableSetting
        title="Changed facts"
        hint="A what-if for this node. Choose a fact above, or name a new one."
        example={['datacenter', 'ams']}
        at={[...at, 'factOverrides']}
      />
      <TableSetting
        title="Certificate extensions"
        hint="$trusted['extensions']"
        example={['pp_role', 'web']}
        at={[...at, 'trusted', 'extensions']}
        entries={facts && asObject(facts.trusted.extensions)}
      />
      <TableSetting
        title="Classes"
        hint="Declared as a classifier would, each with its parameters."
        example={['role::web', '{}']}
        at={[...at, 'classes']}
        read={(text) => asObject(parseValue(text))}
      />
      <TableSetting
        title="Top-scope variables"
        hint="As from a classifier. They win over facts."
        example={['tier', 'gold']}
        at={[...at, 'parameters']}
      />
      <Setting title="Node definitions">
        <Switch
          label="Compile without them"
          checked={effective.ignoreNodeDefinitions ?? false}
          onChange={(ignoreNodeDefinitions) => set({ ignoreNodeDefinitions })}
        />
      </Setting>
      <Setting title="Tidy up">
        <div className={styles.line}>
          <Button onClick={() => set({ hidden: true })}>Leave out of lists</Button>
          <Button
            disabled={!settings.own.nodes?.[name]}
            onClick={() => setAt([at], undefined).catch(toastError)}
          >
            Forget these settings
          </Button>
        </div>
      </Setting>
    </>
  );
}

function FactList({ facts, node }: { facts: JsonObject; node: string }): ReactNode {
  const [filter, setFilter] = useState('');
  const all = useMemo(() => flatFacts(facts), [facts]);
  return (
    <>
      <SearchField
        className={styles.wide}
        label="Filter facts"
        placeholder={`Filter ${all.length} facts`}
        value={filter}
        onChange={setFilter}
      />
      <div className={styles.facts}>
        <VirtualList
          label="Facts"
          items={all.filter(([name]) => name.includes(filter.trim()))}
          keyOf={([name]) => name}
          onSelect={([name, value]) => askForFact(name, value, node)}
          renderItem={([name, value]) => (
            <>
              <Truncated>{name}</Truncated>
              <Truncated muted>{valueText(value)}</Truncated>
            </>
          )}
        />
      </div>
    </>
  );
}
