<!-- @component Stands in for the launch's controls while a running Claude Code or a snapshot is inspected. -->
<script lang="ts">
  import type { Frame } from '../bindings';
  import { app } from '../lib/app.svelte';
  import { defused } from '../lib/text';
  import Badge from '../parts/Badge.svelte';
  import PathText from '../parts/PathText.svelte';
  import ReleaseMenu from './ReleaseMenu.svelte';

  let { frame }: { frame: Frame } = $props();

  const { running, snapshot, overview } = $derived(frame);
</script>

{#if snapshot}<Badge look={{ tone: 'warning', icon: 'eye' }} text="snapshot, read-only" />
{:else if running}<Badge look={{ tone: 'good', icon: 'dot' }} text="process {running.pid}" />
{:else}<Badge look={{ tone: 'warning', icon: 'cross' }} text="process ended" />{/if}
<strong><PathText path={overview.folderLabel} /></strong>
<code class="muted clip grow">{defused(snapshot ?? ['claude', ...(running?.arguments ?? [])].join(' '))}</code>
{#if snapshot}<ReleaseMenu {frame} />{:else}<span class="release">{overview.release}</span>{/if}
<button class="button" onclick={() => app.changeLaunch({ process: null })}>Stop inspecting</button>

<style>
  .release {
    flex: none;
  }
</style>
