<!-- @component One item, entry or field of a larger value, with the button that removes it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  import Icon from '../../parts/Icon.svelte';

  let { label, onremove, children }: { label: string; onremove?: () => void; children: Snippet } = $props();
</script>

<div class="part">
  <div class="stack grow">{@render children()}</div>
  {#if onremove}
    <button class="icon-button" aria-label="Remove {label}" title="Remove" onclick={onremove}>
      <Icon name="cross" size={14} />
    </button>
  {/if}
</div>

<style>
  .part {
    display: flex;
    gap: 4px;
  }
  .stack {
    gap: 4px;
  }
  button {
    margin-top: 3px;
  }
  /* A value inside a value is set off by a rule. */
  .stack > :global(.nested) {
    padding-left: 9px;
    border-left: 2px solid var(--line);
  }
</style>
