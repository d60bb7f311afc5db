<script lang="ts">
  import logo from '../../../icons/128x128.png';
  import type { Frame } from '../bindings';
  import { app } from '../lib/app.svelte';
  import Choice from '../parts/Choice.svelte';
  import Icon from '../parts/Icon.svelte';
  import { shortcut } from './actions';
  import FlagsField from './FlagsField.svelte';
  import FolderMenu from './FolderMenu.svelte';
  import Inspected from './Inspected.svelte';
  import ReleaseMenu from './ReleaseMenu.svelte';
  import SearchField from './SearchField.svelte';
  import TrustMenu from './TrustMenu.svelte';
  import VariablesMenu from './VariablesMenu.svelte';

  let { frame }: { frame: Frame | undefined } = $props();

  const KINDS = [
    { value: true, text: 'Terminal', hint: 'Claude Code started in a terminal' },
    { value: false, text: '-p', hint: 'Claude Code started by a script, with --print' },
  ];
</script>

<header class="inline">
  <h1 class="inline"><img src={logo} alt="" width="22" height="22" /><span>Precedent</span></h1>
  <div class="launch inline grow" role="group" aria-label="Launch">
    {#if frame?.running || frame?.processFault || frame?.snapshot}
      <Inspected {frame} />
    {:else if frame}
      <FolderMenu {frame} />
      <FlagsField flags={frame.flags} />
      <VariablesMenu {frame} />
      <Choice
        label="Kind of launch"
        options={KINDS}
        bind:value={() => frame.overview.terminal, (terminal) => app.changeLaunch({ terminal })}
      />
      <TrustMenu {frame} />
      <ReleaseMenu {frame} />
    {/if}
  </div>
  <SearchField />
  <button
    class="icon-button"
    aria-label="Go to anything"
    title="Go to anything ({shortcut('K')})"
    onclick={() => (app.dialog = 'palette')}
  >
    <Icon name="command" />
  </button>
</header>

<style>
  header {
    gap: 6px;
    grid-column: 1 / -1;
    padding: 0 12px 0 15px;
    border-bottom: 1px solid var(--line);
    background: var(--panel);
  }
  h1 {
    flex: none;
    width: calc(var(--sidebar) - 21px);
    font-size: 14px;
    font-weight: 600;
  }
  .launch {
    gap: 6px;
  }
  .launch > :global(:first-child) {
    --shrink: 1;
    max-width: 300px;
  }
  @media (max-width: 1180px) {
    h1 {
      width: 22px;
    }
    h1 span {
      position: absolute;
      clip-path: inset(50%);
    }
  }
</style>
