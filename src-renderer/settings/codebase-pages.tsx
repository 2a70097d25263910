import type { ReactNode } from 'react';
import type { SettingsView } from '../../src-shared/api/settings';
import { PUPPET_VERSIONS, type PuppetVersion, versionName } from '../../src-shared/catalog';
import { PlaceLink, Prose, Select, type Choice } from '../ui';
import { BoundList, BoundSwitch, BoundText } from './bound';
import { change } from './changes';
import { Setting, TableSetting } from './controls';
import styles from './settings.module.css';
import { LAYOUT_TITLES } from './wording';

export interface PageProps {
  settings: SettingsView;
}

export function LayoutPage({ settings: { layout } }: PageProps): ReactNode {
  const others =
    layout.environments.length > 1 ? ` This codebase has ${layout.environments.join(', ')}.` : '';
  return (
    <>
      <h2>{LAYOUT_TITLES[layout.kind]}</h2>
      <p className={styles.hint}>
        An empty field shows what was found. Type in it to replace that. Paths are relative to the codebase.
      </p>
      <BoundText
        name="root"
        title="Puppet folder"
        hint="Where the Puppet code starts, in a larger repository."
        detected={layout.root || '.'}
      />
      <BoundText
        name="environment"
        title="Environment"
        hint={`The value of $environment.${others}`}
        detected={layout.environment}
      />
      <BoundText
        name="manifest"
        title="Main manifest"
        hint="One file, or a folder of them."
        detected={layout.manifest}
      />
      <BoundList
        name="modulePath"
        title="Module path"
        hint="Folders, with commas between. The first that has a module wins."
        detected={layout.modulePath.join(', ')}
      />
      <BoundText
        name="hieraConfig"
        title="Global hiera.yaml"
        hint="The server's own file. The environment's is always read."
        detected={layout.globalHieraConfig ?? '(none)'}
      />
      <TableSetting
        at={['serverPaths']}
        title="Server paths"
        hint="Where folders of the server lie in the codebase."
        example={['/etc/puppet/hieradata', 'hieradata']}
        entries={layout.serverPaths}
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
    { value: null, label: `${versionName(detected.version)}, as detected` },
    ...PUPPET_VERSIONS.map((value) => ({ value, label: versionName(value) })),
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
      <BoundSwitch
        name="dynamicScope"
        title="Dynamic scope"
        hint="Puppet 2 looked variables up through the chain of includes."
        label="Use dynamic scope"
      />
      <BoundSwitch
        name="trustedNodeData"
        title="Trusted data in Puppet 3"
        hint="It had $trusted only where the server set trusted_node_data."
        label="Provide $trusted"
        detected={layout.trustedNodeData}
      />
      <BoundSwitch
        name="bundledTypes"
        title="Bundled types"
        hint="The agent's package brings cron, mount, yumrepo and their kin."
        label="Know them without their modules"
        detected
      />
      <BoundSwitch
        name="nearestModules"
        title="Pinned modules that are not stored"
        hint="Nodes that use another version are marked incomplete."
        label="Use the nearest stored version"
        detected={false}
      />
      <BoundList
        name="silenced"
        title="Silenced warnings"
        hint="Codes, with commas between."
        detected="e.g. empty-collector"
      />
      <BoundList
        name="ownModules"
        title="Our own modules"
        hint="Fixes may edit these, though they look like a third party's."
      />
    </>
  );
}

export function OfflinePage(): ReactNode {
  return (
    <>
      <h2>Stubs and access</h2>
      <TableSetting
        at={['stubs']}
        title="Stubs"
        hint="Values for what cannot be known offline. The overview lists each such question. A name such as secret() answers every call of that function."
        example={["generate('/bin/id')", 'root']}
      />
      <BoundList
        name="absentModules"
        title="Modules that only the server has"
        hint="Code that needs one of these is skipped, and the node is marked incomplete."
      />
      <BoundList
        name="eyamlKeys"
        title="eyaml keys"
        hint="Absolute paths of private keys. Without one, each secret is a placeholder."
      />
      <BoundList
        name="allowRead"
        title="Allowed folders"
        hint="Absolute paths outside the codebase that its links and paths may lead to."
      />
    </>
  );
}
