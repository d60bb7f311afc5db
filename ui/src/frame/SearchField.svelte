<script lang="ts">
  import { app } from '../lib/app.svelte';
  import Icon from '../parts/Icon.svelte';

  let input: HTMLInputElement;

  function focusOnShortcut(event: KeyboardEvent) {
    if ((event.ctrlKey || event.metaKey) && event.code === 'KeyF') {
      event.preventDefault();
      input.select();
      input.focus();
    }
  }
  function onkeydown(event: KeyboardEvent) {
    if (event.isComposing) return;
    if (event.key === 'Escape') app.search = '';
    if (event.key === 'ArrowDown' || event.key === 'Enter') document.querySelector<HTMLElement>('[role=grid]')?.focus();
  }
</script>

<svelte:window onkeydown={focusOnShortcut} />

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
    bind:this={input}
    {onkeydown}
  />
</div>

<style>
  div {
    flex: none;
    width: clamp(120px, 30vw - 150px, 300px);
  }
  span {
    flex: none;
  }
</style>
