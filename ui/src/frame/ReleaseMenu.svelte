<script lang="ts">
  import type { Frame } from '../bindings';
  import { app } from '../lib/app.svelte';
  import Icon from '../parts/Icon.svelte';
  import LineForm from '../parts/LineForm.svelte';
  import Popover from '../parts/Popover.svelte';
  import Sentence from '../parts/Sentence.svelte';

  let { frame }: { frame: Frame } = $props();

  const { release, releaseBasis, releaseNote } = $derived(frame.overview);
</script>

<Popover label="Release" align="right">
  {#snippet face()}
    <span><span class="product">Claude Code</span> {release}</span>
    {#if releaseBasis !== 'installed'}<span class="basis muted">{releaseBasis}</span>{:else if releaseNote}<span
        class="muted"
        title={releaseNote}
      >
        <Icon name="info" size={14} />
      </span>{/if}
  {/snippet}
  {#snippet children(close)}
    {const choose = async (release: string | null) => (await app.changeLaunch({ release })) && close()}
    {#if releaseNote}<p class="muted"><Sentence text={releaseNote} /></p>{/if}
    <div class="stack" style:--gap="0">
      <button class="menu-item" onclick={() => choose(null)}>The installed release</button>
      <button class="menu-item" onclick={() => choose(frame.newestRelease)}>
        {frame.newestRelease} <span class="muted">newest known</span>
      </button>
      <button class="menu-item" onclick={() => choose(frame.oldestRelease)}>
        {frame.oldestRelease} <span class="muted">oldest known</span>
      </button>
    </div>
    <LineForm label="Another release" placeholder={frame.newestRelease} action="Use" onsubmit={choose} />
    <button class="menu-item link" onclick={() => (close(), app.show('releases'))}>
      Compare with another, or verify…
    </button>
  {/snippet}
</Popover>

<style>
  .basis {
    font-size: 11px;
    font-weight: 400;
  }
  @media (max-width: 1400px) {
    .product {
      display: none;
    }
  }
</style>
