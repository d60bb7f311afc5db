/** The state that outlives a view. */
import type { LaunchChange, Openable, Place, Savable, Subject } from '../bindings';
import type { ViewId } from '../views';
import type { Filter } from '../views/settings/filters';
import { api } from './api';
import { messages } from './messages.svelte';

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

  /** Has Rust change what it shows, and then asks everything again. Returns whether it was accepted. */
  change(work: () => Promise<unknown>) {
    return messages.attempt(async () => {
      await work();
      this.revision++;
    });
  }

  changeLaunch(change: LaunchChange) {
    return this.change(() => api.changeLaunch(change));
  }

  refresh() {
    return this.change(api.refresh);
  }

  /** Opens what the user chooses in the system's dialog, or else what they have just dropped. */
  open(what?: Openable) {
    return this.change(async () => {
      const opened = await (what ? api.openChosen(what) : api.openDropped());
      if (opened === 'draft' || opened === 'draft-folder') [this.view, this.selection.policy] = ['policy', undefined];
    });
  }

  saveAs(what: Savable) {
    return messages.attempt(async () => {
      const saved = await api.saveAs(what);
      if (saved) messages.current = { tone: 'good', text: [`Saved \`${saved.label}\`.`, ...saved.notes].join(' ') };
    });
  }

  openInEditor({ file, line }: Place) {
    return messages.attempt(async () => file !== null && (await api.openInEditor(file, line)));
  }
}

export const app = new App();
