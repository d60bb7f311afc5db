<script lang="ts">
  import type { Frame } from '../bindings';
  import { app } from '../lib/app.svelte';
  import Icon from '../parts/Icon.svelte';
  import LineForm from '../parts/LineForm.svelte';
  import PathText from '../parts/PathText.svelte';
  import Popover from '../parts/Popover.svelte';

  let { frame }: { frame: Frame } = $props();
</script>

<Popover label="Folder">
  {#snippet face()}<Icon name="folder" /><PathText path={frame.overview.folderLabel} />{/snippet}
  {#snippet children(close)}
    {const open = async (folder: string) => (await app.changeLaunch({ folder })) && close()}
    <button class="menu-item" onclick={() => app.open('folder').then(close)}>
      <Icon name="folder" />Choose a folder…
    </button>
    <button class="menu-item" onclick={() => (close(), (app.dialog = 'running'))}>
      <Icon name="eye" />Inspect a running Claude Code…
    </button>
    {#if frame.recentFolders.length > 0}
      <div class="stack" style:--gap="0">
        <h2 class="caption">Recent</h2>
        {#each frame.recentFolders as folder, index (index)}
          <button class="menu-item" onclick={() => open(folder)}><PathText path={folder} /></button>
        {/each}
      </div>
    {/if}
    <LineForm label="Or type a path" placeholder="~/code/project" action="Open" onsubmit={open} />
  {/snippet}
</Popover>
