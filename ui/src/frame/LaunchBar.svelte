<script lang="ts">
  import logo from '../../../icons/icon.svg';
  import type { Frame } from '../bindings';
  import { app } from '../lib/app.svelte';
  import Choice from '../parts/Choice.svelte';
  import FlagsField from './FlagsField.svelte';
  import FolderMenu from './FolderMenu.svelte';
  import ReleaseMenu from './ReleaseMenu.svelte';
  import SearchField from './SearchField.svelte';
  import TrustMenu from './TrustMenu.svelte';

  let { frame }: { frame: Frame | undefined } = $props();

  const KINDS = [
    { value: true, text: 'Terminal', hint: 'Claude Code started in a terminal' },
    { value: false, text: '-p', hint: 'Claude Code started by a script, with --print' },
  ];
</script>

<header class="inline">
  <h1 class="inline"><img src={logo} alt="" width="22" height="22" /><span>Precedent</span></h1>
  <div class="launch inline grow" role="group" aria-label="Launch">
    {#if frame}
      <FolderMenu {frame} />
      <FlagsField flags={frame.flags} />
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
</header>

<style>
  header {
    grid-column: 1 / -1;
    padding: 0 12px 0 15px;
    border-bottom: 1px solid var(--line);
    background: var(--panel);
  }
  h1 {
    flex: none;
    width: calc(var(--sidebar) - 23px);
    font-size: 14px;
    font-weight: 650;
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
