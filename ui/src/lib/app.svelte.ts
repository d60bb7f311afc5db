/** The state that outlives a view. */
import type { LaunchChange, Place, Request, Subject } from '../bindings';
import type { ViewId } from '../views';
import type { Filter } from '../views/settings/filters';
import { api } from './api';
import { messages } from './messages.svelte';

export interface Staged {
  title: string;
  request: Request;
}

class App {
  /** Goes up whenever Rust has a new report. Every query depends on it. */
  revision = $state(0);
  view = $state<ViewId>('settings');
  search = $state('');
  /** The row that each view has selected, by id, so that it survives a refresh. */
  selection = $state<Partial<Record<ViewId, string>>>({});
  settingsFilter = $state<Filter>('set');
  /** The release that this launch's is compared with. */
  comparedRelease = $state('');
  dialog = $state<'palette' | 'running'>();
  /** Edits that wait to be applied as one plan. */
  staged = $state.raw<Staged[]>([]);
  /** The file that the source view shows. */
  source = $state.raw<Subject>();

  show(view: ViewId, row?: string) {
    this.view = view;
    if (row !== undefined) {
      this.search = '';
      this.selection[view] = row;
    }
  }

  showSource(source: Subject) {
    this.source = source;
    this.selection.source = undefined;
    this.view = 'source';
  }

  /** Whether it was accepted. */
  changeLaunch(change: LaunchChange) {
    return messages.attempt(async () => {
      await api.changeLaunch(change);
      this.revision++;
    });
  }

  pickFolder() {
    return messages.attempt(async () => {
      const folder = await api.pickFolder();
      if (folder !== null) await this.changeLaunch({ folder });
    });
  }

  refresh() {
    return messages.attempt(async () => {
      await api.refresh();
      this.revision++;
    });
  }

  openInEditor({ file, line }: Place) {
    return messages.attempt(async () => file !== null && (await api.openInEditor(file, line)));
  }
}

export const app = new App();
