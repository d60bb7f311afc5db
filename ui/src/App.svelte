<script lang="ts">
  import { perform, performShortcut } from './frame/actions';
  import Banners from './frame/Banners.svelte';
  import DropTarget from './frame/DropTarget.svelte';
  import LaunchBar from './frame/LaunchBar.svelte';
  import MessageBar from './frame/MessageBar.svelte';
  import MissingFolder from './frame/MissingFolder.svelte';
  import Sidebar from './frame/Sidebar.svelte';
  import { api, onEvent } from './lib/api';
  import { app } from './lib/app.svelte';
  import { Query } from './lib/query.svelte';
  import { setShared } from './lib/shared';
  import { firstAnswer, start } from './lib/start.svelte';
  import { unapplied } from './lib/unapplied.svelte';
  import Failed from './parts/Failed.svelte';
  import { VIEWS } from './views';
  import SettingsView from './views/settings/SettingsView.svelte';

  const frame = new Query(api.frame, firstAnswer('frame'));
  const hasFrame = $derived(frame.value !== undefined);
  // Finding problems walks the project's tree, so it starts once the first rows are on their way.
  const problems = new Query(() => (hasFrame ? api.problems() : undefined));
  setShared({ frame, problems });

  onEvent('changed', () => app.revision++);
  onEvent('action', perform);

  // A draft that was named on the command line is what the user came for.
  let isFirstFrame = true;
  $effect(() => {
    if (isFirstFrame && frame.value?.hasDraft) app.view = 'policy';
    isFirstFrame &&= !frame.value;
  });

  const folder = $derived(frame.value?.overview.folder ?? '');
  let lastFolder = '';
  $effect(() => {
    if (lastFolder !== '') app.selection = {};
    unapplied.folder = lastFolder = folder;
  });

  const unappliedCount = $derived(unapplied.count);
  $effect(() => void api.holdUnapplied(unappliedCount));
</script>

<svelte:window onkeydown={performShortcut} />

{#if app.dialog === 'palette'}
  {#await import('./frame/Palette.svelte') then { default: Palette }}<Palette />{/await}
{:else if app.dialog === 'running'}
  {#await import('./frame/RunningDialog.svelte') then { default: RunningDialog }}<RunningDialog />{/await}
{/if}

<div class="frame">
  {#if start.isOver}
    <DropTarget />
    <LaunchBar frame={frame.value} />
    <Sidebar isSnapshot={Boolean(frame.value?.snapshot)} overview={frame.value?.overview} problems={problems.value} />
  {/if}
  <main aria-label={VIEWS[app.view].title}>
    {#if frame.failure}
      <Failed failure={frame.failure} />
    {:else if frame.value?.folderExists === false}
      <MissingFolder label={frame.value.overview.folderLabel} />
    {:else}
      {#if frame.value}<Banners frame={frame.value} problems={problems.value} />{/if}
      {#if app.view === 'settings'}
        <SettingsView />
      {:else}
        {#await VIEWS[app.view].load() then { default: View }}<View />{/await}
      {/if}
    {/if}
    <MessageBar />
  </main>
</div>

<style>
  .frame {
    display: grid;
    grid-template: 48px minmax(0, 1fr) / var(--sidebar) 1fr;
    height: 100%;
    background: var(--panel);
  }
  main {
    position: relative;
    display: flex;
    flex-direction: column;
    grid-area: 2 / 2;
    background: var(--ground);
  }
</style>
