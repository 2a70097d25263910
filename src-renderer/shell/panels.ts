import { lazy } from 'react';

// Each of these is a chunk of its own, loaded when it is first shown.
export const EditorPanel = lazy(async () => ({
  default: (await import('../editor/editor-panel')).EditorPanel,
}));
export const GraphPanel = lazy(async () => ({ default: (await import('../graph/graph-panel')).GraphPanel }));
export const OverviewPanel = lazy(async () => ({
  default: (await import('../overview/overview-panel')).OverviewPanel,
}));
export const ComparePanel = lazy(async () => ({
  default: (await import('../compare/compare-panel')).ComparePanel,
}));
export const UpgradePanel = lazy(async () => ({
  default: (await import('../upgrade/upgrade-panel')).UpgradePanel,
}));
export const ModulesPanel = lazy(async () => ({
  default: (await import('../modules/modules-panel')).ModulesPanel,
}));
export const SettingsPanel = lazy(async () => ({
  default: (await import('../settings/settings-panel')).SettingsPanel,
}));
