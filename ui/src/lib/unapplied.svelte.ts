/** What the user has staged or typed, and not applied. It waits while another row, view or folder shows. */
import { SvelteMap } from 'svelte/reactivity';

import type { AgentFields, Request } from '../bindings';

export interface Staged {
  title: string;
  request: Request;
}

class Unapplied {
  /** The launch's folder. A staged request names keys and scopes, so it would mean other files elsewhere. */
  folder = $state('');
  #stagedByFolder = new SvelteMap<string, Staged[]>();
  /** By the id of the file, with the version that the text started from. */
  sources = new SvelteMap<string, { version: string; text: string }>();
  /** By the id of the subagent, or `new`. */
  agents = new SvelteMap<string, AgentFields>();

  /** Edits that wait to be applied as one plan. */
  get staged() {
    return this.#stagedByFolder.get(this.folder) ?? [];
  }

  set staged(edits) {
    this.#stagedByFolder.set(this.folder, edits);
  }

  get count() {
    return [...this.#stagedByFolder.values()].flat().length + this.sources.size + this.agents.size;
  }
}

export const unapplied = new Unapplied();
