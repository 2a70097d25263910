import {
  CircleArrowUp,
  GitCompareArrows,
  LayoutDashboard,
  Package,
  Settings,
  Workflow,
  type LucideIcon,
} from 'lucide-react';
import type { ComponentType } from 'react';
import type { View } from '../store';
import { ExploreView } from './explore-view';
import { ComparePanel, ModulesPanel, OverviewPanel, SettingsPanel, UpgradePanel } from './panels';

export const VIEWS: readonly { id: View; label: string; icon: LucideIcon; Content: ComponentType }[] = [
  { id: 'overview', label: 'Overview', icon: LayoutDashboard, Content: OverviewPanel },
  { id: 'explore', label: 'Explore', icon: Workflow, Content: ExploreView },
  { id: 'compare', label: 'Compare', icon: GitCompareArrows, Content: ComparePanel },
  { id: 'modules', label: 'Modules', icon: Package, Content: ModulesPanel },
  { id: 'upgrade', label: 'Upgrade', icon: CircleArrowUp, Content: UpgradePanel },
  { id: 'settings', label: 'Settings', icon: Settings, Content: SettingsPanel },
];
