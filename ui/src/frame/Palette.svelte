<!-- @component Goes to any action, view, folder, file or key by a few letters of its name. -->
<script lang="ts">
  import { api } from '../lib/api';
  import { app } from '../lib/app.svelte';
  import { Query } from '../lib/query.svelte';
  import { searcher } from '../lib/search';
  import { getShared } from '../lib/shared';
  import { defused } from '../lib/text';
  import Dialog from '../parts/Dialog.svelte';
  import Sentence from '../parts/Sentence.svelte';
  import { FILTERS } from '../views/settings/filters';
  import { perform, shortcut } from './actions';
  import ACTIONS from './actions.json';

  interface Target {
    title: string;
    hint: string;
    go: () => unknown;
  }

  const MAX_SHOWN = 10;
  const { frame } = getShared();
  const keys = new Query(() => api.settings(true));

  const targets: Target[] = $derived([
    ...ACTIONS.filter(({ id }) => id !== 'palette').map(({ id, title, key }) => ({
      title,
      hint: key ? shortcut(key) : '',
      go: () => perform(id),
    })),
    { title: 'Would this be allowed?', hint: 'Permissions', go: () => app.show('permissions', 'tester') },
    { title: 'New rule', hint: 'Permissions', go: () => app.show('permissions', 'new') },
    { title: 'New subagent', hint: 'Agents & skills', go: () => app.show('agents', 'new') },
    { title: 'New hook', hint: 'Hooks & MCP', go: () => app.show('hooks', 'new') },
    { title: 'Fix all that is safe', hint: 'Problems', go: () => app.show('problems', 'safe') },
    { title: 'Inspect a running Claude Code…', hint: '', go: () => (app.dialog = 'running') },
    ...(frame.value?.recentFolders ?? []).map((folder) => ({
      title: folder,
      hint: 'recent folder',
      go: () => app.changeLaunch({ folder }),
    })),
    ...(frame.value?.overview.sources ?? []).map(({ place, scope, subject }) => ({
      title: place,
      hint: `${scope} settings`,
      go: () => app.showSource(subject),
    })),
    ...(keys.value ?? []).map((row) => ({
      title: row.key,
      hint: row.description ?? '',
      go() {
        app.settingsFilter = FILTERS.set.keeps(row) ? 'set' : 'all';
        app.show('settings', row.subject.id);
      },
    })),
  ]);

  const byTitle = searcher<Target>((target) => target.title);
  const byAll = searcher<Target>((target) => `${target.title}\n${target.hint}`);
  let typed = $state('');
  const found = $derived([...new Set([...byTitle(targets, typed), ...byAll(targets, typed)])].slice(0, MAX_SHOWN));
  let position = $state(0);
</script>

<Dialog label="Go to anything">
  {#snippet children(close)}
    {const choose = (target?: Target) => target && (close(), target.go())}
    <input
      class="field"
      role="combobox"
      aria-label="Name of an action, folder, file or key"
      aria-controls="targets"
      aria-expanded={found.length > 0}
      aria-activedescendant={found[position] && `target-${position}`}
      placeholder="Go to an action, folder, file or key"
      spellcheck="false"
      bind:value={typed}
      oninput={() => (position = 0)}
      onkeydown={(event) => {
        if (event.isComposing || !['Enter', 'ArrowDown', 'ArrowUp'].includes(event.key)) return;
        event.preventDefault();
        if (event.key === 'Enter') choose(found[position]);
        else position = (position + (event.key === 'ArrowDown' ? 1 : found.length - 1)) % (found.length || 1);
      }}
    />
    <div id="targets" role="listbox" aria-label="Matches">
      {#each found as target, index (target)}
        <button
          id="target-{index}"
          class="menu-item"
          role="option"
          tabindex="-1"
          aria-selected={index === position}
          onclick={() => choose(target)}
        >
          <span class="title clip">{defused(target.title)}</span>
          <span class="hint small-print clip grow"><Sentence text={target.hint} /></span>
        </button>
      {/each}
    </div>
    {#if found.length === 0}<p class="muted">Nothing matches.</p>{/if}
  {/snippet}
</Dialog>

<style>
  input {
    min-height: 36px;
    font-size: 14px;
  }
  button {
    gap: 16px;
    width: 100%;
    height: 31px;
  }
  button[aria-selected='true'] {
    background: var(--accent-ground);
  }
  .hint {
    text-align: right;
  }
</style>
