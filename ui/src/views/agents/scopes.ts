import type { Scope } from '../../bindings';

export const AGENT_SCOPES: { value: Scope; text: string }[] = [
  { value: 'user', text: 'User: for you, in every project' },
  { value: 'project', text: 'Project: for everyone in this one' },
];
