<!-- @component Stands in for the launch's controls while a running Claude Code is inspected. -->
<script lang="ts">
  import type { Frame } from '../bindings';
  import { app } from '../lib/app.svelte';
  import { defused } from '../lib/text';
  import Badge from '../parts/Badge.svelte';
  import PathText from '../parts/PathText.svelte';

  let { frame }: { frame: Frame } = $props();

  const { running, overview } = $derived(frame);
</script>

<Badge
  look={running ? { tone: 'good', icon: 'dot' } : { tone: 'warning', icon: 'cross' }}
  text={running ? `process ${running.pid}` : 'process ended'}
/>
<strong><PathText path={overview.folderLabel} /></strong>
<code class="muted clip grow">{defused(['claude', ...(running?.arguments ?? [])].join(' '))}</code>
<span class="release">{overview.release}</span>
<button class="button" onclick={() => app.changeLaunch({ process: null })}>Stop inspecting</button>

<style>
  .release {
    flex: none;
  }
</style>
