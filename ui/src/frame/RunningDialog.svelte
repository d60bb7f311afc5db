<script lang="ts">
  import { api } from '../lib/api';
  import { app } from '../lib/app.svelte';
  import { Query } from '../lib/query.svelte';
  import { defused } from '../lib/text';
  import Dialog from '../parts/Dialog.svelte';
  import Empty from '../parts/Empty.svelte';
  import Loaded from '../parts/Loaded.svelte';
  import PathText from '../parts/PathText.svelte';

  const STARTED = new Intl.DateTimeFormat('en', { dateStyle: 'medium', timeStyle: 'short', hourCycle: 'h23' });
  const query = new Query(api.runningLaunches);
</script>

<Dialog label="Running launches">
  {#snippet children(close)}
    <div class="inline">
      <strong class="grow">Inspect a running Claude Code</strong>
      <button class="button small" onclick={close}>Close</button>
    </div>
    <p class="muted">It is shown with its real folder, flags, variables and release.</p>
    <Loaded {query}>
      {#each query.value ?? [] as { pid, folder, arguments: flags, release, started } (pid)}
        <button class="card" disabled={folder === null} onclick={() => (close(), app.changeLaunch({ process: pid }))}>
          <strong><PathText path={folder ?? 'The system does not reveal its folder'} /></strong>
          <code class="clip">{defused(['claude', ...flags].join(' '))}</code>
          <span class="small-print">
            Process {pid} · {release ?? 'release unknown'} · since {STARTED.format(new Date(started))}
          </span>
        </button>
      {:else}
        <Empty icon="eye" title="You have no Claude Code running" />
      {/each}
    </Loaded>
  {/snippet}
</Dialog>

<style>
  .card {
    display: grid;
    border: 1px solid var(--line-strong);
  }
  .card:hover:enabled {
    background: var(--hover);
  }
</style>
