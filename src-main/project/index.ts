/** What a folder is: its layout, version, nodes, facts and settings. */
export { discover, Discovery } from './discovery';
export { mainManifests, moduleFolders } from './discovery/code-sample';
export { serverFile } from './discovery/folders';
export { parseIni } from './discovery/ini';
export { environmentConfIn } from './discovery/layout';
export { allClasses } from './discovery/nodes';
export { PLATFORMS } from './facts/platforms';
export { isPreset, PRESETS } from './facts/presets';
export { impliedName, readFactSets, type FactSet } from './facts/shapes';
export { layered, settingsFor, teamSettingsIn } from './settings';
export type { Agreed, SnapshotSettings } from './settings/agreed';
export { taskSeconds } from './settings/time-limit';
export { settingFaults } from './discovery/setting-faults';
export { requireMachineFacts } from './facts/recognise';
export { readUserFile } from './facts/user-file';
