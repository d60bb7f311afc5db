<!-- @component A button with a panel below it. Escape, a click outside or moving the focus away closes the panel. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  import Icon from './Icon.svelte';

  interface Props {
    /** What the button is for, read before its text. */
    label: string;
    align?: 'left' | 'right';
    face: Snippet;
    children: Snippet<[close: () => void]>;
  }
  let { label, align = 'left', face, children }: Props = $props();

  let isOpen = $state(false);
  let root: HTMLElement;
  let button: HTMLElement;

  function close() {
    isOpen = false;
    button.focus();
  }
  function closeIfOutside(event: Event) {
    if (!event.composedPath().includes(root)) isOpen = false;
  }
  function closeOnEscape(event: KeyboardEvent) {
    if (isOpen && event.key === 'Escape') close();
  }
  const focusFirst = (panel: HTMLElement) => panel.querySelector<HTMLElement>('button, input')?.focus();
</script>

<svelte:document onpointerdown={closeIfOutside} onfocusin={closeIfOutside} onkeydown={closeOnEscape} />

<div class="popover" bind:this={root}>
  <button
    class="button"
    aria-haspopup="dialog"
    aria-expanded={isOpen}
    onclick={() => (isOpen = !isOpen)}
    bind:this={button}
  >
    <span class="for-readers">{label}:</span>
    {@render face()}
    <span class="chevron"><Icon name="chevron" size={12} /></span>
  </button>
  {#if isOpen}
    <div class="panel stack {align}" role="dialog" aria-label={label} {@attach focusFirst}>
      {@render children(close)}
    </div>
  {/if}
</div>

<style>
  .popover {
    position: relative;
    display: flex;
    flex: 0 var(--shrink, 0) auto;
  }
  .button {
    flex: 0 1 auto;
  }
  .panel {
    position: absolute;
    top: calc(100% + 6px);
    z-index: 10;
    width: 330px;
    max-height: calc(100vh - 120px);
    padding: 10px;
    overflow-y: auto;
    border: 1px solid var(--line);
    border-radius: 10px;
    background: var(--raised);
    box-shadow: var(--shadow);
  }
  .chevron {
    flex: none;
  }
  @media (max-width: 1000px) {
    .chevron {
      display: none;
    }
  }
  .right {
    right: 0;
  }
</style>
