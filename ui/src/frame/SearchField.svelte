<script lang="ts">
  import { app } from '../lib/app.svelte';
  import Icon from '../parts/Icon.svelte';

  function onkeydown(event: KeyboardEvent) {
    if (event.isComposing) return;
    if (event.key === 'Escape') app.search = '';
    if (event.key === 'ArrowDown' || event.key === 'Enter') document.querySelector<HTMLElement>('[role=grid]')?.focus();
  }
</script>

<div class="field inline" role="search">
  <span class="muted"><Icon name="search" size={14} /></span>
  <input
    id="search"
    type="search"
    aria-label="Search keys, values and files"
    placeholder="Search"
    spellcheck="false"
    autocomplete="off"
    bind:value={app.search}
    {onkeydown}
  />
</div>

<style>
  div {
    flex: none;
    width: clamp(140px, 30vw - 180px, 300px);
  }
  span {
    flex: none;
  }
</style>
