/** How the library's enums look. */
import type { Decision, Scope, Severity, Source, Status, Tone, Trust } from '../bindings';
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

export const TRUST_NAMES: Record<Trust, string> = {
  trusted: 'Trusted',
  'parent-trusted': 'Parent trusted',
  untrusted: 'Not trusted',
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

export const DECISION_LOOKS: Record<Decision, Look> = {
  allow: { tone: 'good', icon: 'check' },
  ask: { tone: 'warning', icon: 'question' },
  deny: { tone: 'error', icon: 'error' },
  unknown: { tone: 'neutral', icon: 'info' },
};

export const TONE_ICONS: Record<Tone, IconName> = {
  good: 'check',
  neutral: 'info',
  warning: 'warning',
  error: 'error',
};

export const SEVERITY_TONES: Record<Severity, Tone> = { error: 'error', warning: 'warning', note: 'neutral' };

export const loses = (status: Status) => status !== 'effective' && status !== 'unknown';
