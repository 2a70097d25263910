import type { ReactNode } from 'react';
import type { SettingsView } from '../../src-shared/api/settings';
import type { PuppetVersion } from '../../src-shared/catalog';
import { call } from '../api';
import { PlaceLink, Prose, Select, Switch, type Choice } from '../ui';
import { change, setStub, withEntry } from './changes';
import { ListSetting, Setting, TableSetting, TextSetting } from './controls';
import styles from './settings.module.css';
import { LAYOUT_TITLES } from './wording';

export interface PageProps {
  settings: SettingsView;
}

export function LayoutPage({ settings: { layout, own } }: PageProps): ReactNode {
  const others =
    layout.environments.length > 1 ? ` This codebase has ${layout.environments.join(', ')}.` : '';
  const mapPath = (folder: string, local: unknown): Promise<unknown> =>
    call('settings/update', {
      change: {
        serverPaths: withEntry(own.serverPaths, folder, local === undefined ? undefined : String(local)),
      },
    });
  return (
    <>
      <h2>{LAYOUT_TITLES[layout.kind]}</h2>
      <p className={styles.hint}>
        An empty field shows what was found. Type in it to replace that. Paths are relative to the codebase.
      </p>
      <TextSetting
        title="Puppet folder"
        hint="Where the Puppet code starts, in a larger repository."
        value={own.root}
        detected={layout.root || '.'}
        onChange={(root) => change({ root })}
      />
      <TextSetting
        title="Environment"
        hint={`The value of $environment.${others}`}
        value={own.environment}
        detected={layout.environment}
        onChange={(environment) => change({ environment })}
      />
      <TextSetting
        title="Main manifest"
        hint="One file, or a folder of them."
        value={own.manifest}
        detected={layout.manifest}
        onChange={(manifest) => change({ manifest })}
      />
      <ListSetting
        title="Module path"
        hint="Folders, with commas between. The first that has a module wins."
        value={own.modulePath}
        detected={layout.modulePath.join(', ')}
        onChange={(modulePath) => change({ modulePath })}
      />
      <TextSetting
        title="Global hiera.yaml"
        hint="The server's own file. The environment's is always read."
        value={own.hieraConfig}
        detected={layout.globalHieraConfig ?? '(none)'}
        onChange={(hieraConfig) => change({ hieraConfig })}
      />
      <TableSetting
        title="Server paths"
        hint="Where folders of the server lie in the codebase."
        example={['/etc/puppet/hieradata', 'hieradata']}
        entries={layout.serverPaths}
        own={own.serverPaths}
        onSet={mapPath}
      />
    </>
  );
}

const STRICTNESS: Choice<boolean | null>[] = [
  { value: null, label: "The version's default" },
  { value: true, label: 'Strict' },
  { value: false, label: 'Not strict' },
];

export function PuppetPage({ settings: { detected, effective, layout } }: PageProps): ReactNode {
  const versions: Choice<PuppetVersion | null>[] = [
    { value: null, label: `Puppet ${detected.version}, as detected` },
    ...(['3', '7', '8'] as const).map((value) => ({ value, label: `Puppet ${value}` })),
  ];
  return (
    <>
      <h2>Puppet</h2>
      <Setting title="Version" hint="3 serves for 2.6 to 3.8, 7 for 4 to 7, and 8 for OpenVox too.">
        <Select
          label="Version"
          choices={versions}
          value={effective.puppet ?? null}
          onChange={(puppet) => change({ puppet })}
        />
        {detected.reasons.map((reason) => (
          <p key={reason.message} className={styles.hint}>
            <Prose text={reason.message} /> <PlaceLink place={reason} />
          </p>
        ))}
      </Setting>
      <Setting
        title="Strict mode"
        hint="Whether an unset variable is an error. It is in Puppet 8, unless the server turns that off."
      >
        <Select
          label="Strict mode"
          choices={STRICTNESS}
          value={effective.strict ?? null}
          onChange={(strict) => change({ strict })}
        />
      </Setting>
      <Setting title="Dynamic scope" hint="Puppet 2 looked variables up through the chain of includes.">
        <Switch
          label="Use dynamic scope"
          checked={effective.dynamicScope ?? false}
          onChange={(dynamicScope) => change({ dynamicScope })}
        />
      </Setting>
      <Setting
        title="Trusted data in Puppet 3"
        hint="It had $trusted only where the server set trusted_node_data."
      >
        <Switch
          label="Provide $trusted"
          checked={effective.trustedNodeData ?? layout.trustedNodeData}
          onChange={(trustedNodeData) => change({ trustedNodeData })}
        />
      </Setting>
      <Setting title="Bundled types" hint="The agent's package brings cron, mount, yumrepo and their kin.">
        <Switch
          label="Know them without their modules"
          checked={effective.bundledTypes ?? true}
          onChange={(bundledTypes) => change({ bundledTypes })}
        />
      </Setting>
      <ListSetting
        title="Silenced warnings"
        hint="Codes, with commas between."
        value={effective.silenced}
        detected="e.g. empty-collector"
        onChange={(silenced) => change({ silenced })}
      />
      <ListSetting
        title="Our own modules"
        hint="Fixes may edit these, though they look like a third party's."
        value={effective.ownModules}
        onChange={(ownModules) => change({ ownModules })}
      />
    </>
  );
}

export function OfflinePage({ settings: { own, effective } }: PageProps): ReactNode {
  return (
    <>
      <h2>Stubs and access</h2>
      <TableSetting
        title="Stubs"
        hint="Values for what cannot be known offline. The overview lists each such question. A name such as secret() answers every call of that function."
        example={["generate('/bin/id')", 'root']}
        entries={effective.stubs}
        own={own.stubs}
        onSet={setStub}
      />
      <ListSetting
        title="Modules that only the server has"
        hint="Code that needs one of these is skipped, and the node is marked incomplete."
        value={effective.absentModules}
        onChange={(absentModules) => change({ absentModules })}
      />
      <ListSetting
        title="eyaml keys"
        hint="Absolute paths of private keys. Without one, each secret is a placeholder."
        value={own.eyamlKeys}
        onChange={(eyamlKeys) => change({ eyamlKeys })}
      />
      <ListSetting
        title="Allowed folders"
        hint="Absolute paths outside the codebase that its links and paths may lead to."
        value={own.allowRead}
        onChange={(allowRead) => change({ allowRead })}
      />
    </>
  );
}
