/** How the library's enums look. */
import type { Scope, Severity, Source, Status, Tone } from '../bindings';
import type { IconName } from '../parts/icons';

/** Strongest first. */
export const SCOPES: Scope[] = ['managed', 'flag', 'local', 'project', 'user'];

export const SOURCE_NAMES: Record<Source, string> = {
  managed: 'Managed',
  flag: 'Flag',
  local: 'Local',
  project: 'Project',
  user: 'User',
  'global-config': 'Global config',
  shell: 'Shell',
  plugin: 'Plugin',
  'built-in': 'Built in',
  default: 'Default',
};

/** A shape goes with every colour. */
export interface Look {
  tone: Tone;
  icon: IconName;
}

export const STATUS_LOOKS: Record<Status, Look> = {
  effective: { tone: 'good', icon: 'dot' },
  overridden: { tone: 'neutral', icon: 'ring' },
  unknown: { tone: 'neutral', icon: 'question' },
  ignored: { tone: 'warning', icon: 'cross' },
  rejected: { tone: 'error', icon: 'cross' },
};

export const TONE_ICONS: Record<Tone, IconName> = {
  good: 'check',
  neutral: 'info',
  warning: 'warning',
  error: 'error',
};

export const SEVERITY_TONES: Record<Severity, Tone> = { error: 'error', warning: 'warning', note: 'neutral' };

export const loses = (status: Status) => status !== 'effective' && status !== 'unknown';
