import type { Component } from 'svelte';

import type { IconName } from '../parts/icons';
import SettingsView from './settings/SettingsView.svelte';

interface View {
  title: string;
  icon: IconName;
  /** Only the view that the window opens with is in the entry bundle. */
  load: () => Promise<{ default: Component }>;
}

/** In the sidebar's order. */
export const LISTED_VIEWS = [
  'problems',
  'settings',
  'permissions',
  'instructions',
  'agents',
  'hooks',
  'credentials',
  'policy',
  'releases',
  'history',
  'staged',
] as const;

export type ViewId = (typeof LISTED_VIEWS)[number] | 'source';

export const VIEWS: Record<ViewId, View> = {
  problems: { title: 'Problems', icon: 'warning', load: () => import('./problems/ProblemsView.svelte') },
  settings: { title: 'Settings', icon: 'sliders', load: async () => ({ default: SettingsView }) },
  permissions: { title: 'Permissions', icon: 'shield', load: () => import('./permissions/PermissionsView.svelte') },
  instructions: { title: 'Instructions', icon: 'file', load: () => import('./instructions/InstructionsView.svelte') },
  agents: { title: 'Agents & skills', icon: 'agent', load: () => import('./agents/AgentsView.svelte') },
  hooks: { title: 'Hooks & MCP', icon: 'plug', load: () => import('./hooks/HooksView.svelte') },
  credentials: { title: 'Credentials', icon: 'key', load: () => import('./credentials/CredentialsView.svelte') },
  policy: { title: 'Policy preview', icon: 'building', load: () => import('./policy/PolicyView.svelte') },
  releases: { title: 'Verify & compare', icon: 'check', load: () => import('./releases/ReleasesView.svelte') },
  staged: { title: 'Staged edits', icon: 'layers', load: () => import('./staged/StagedView.svelte') },
  history: { title: 'History', icon: 'clock', load: () => import('./history/HistoryView.svelte') },
  source: { title: 'Source', icon: 'file', load: () => import('./source/SourceView.svelte') },
};
