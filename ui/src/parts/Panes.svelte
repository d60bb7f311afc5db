<!-- @component The two panes of a view: its list, and the inspector. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { toolbar, children, inspector }: { toolbar?: Snippet; children: Snippet; inspector: Snippet } = $props();
</script>

<div class="panes">
  <div class="list">
    {#if toolbar}<div class="toolbar inline wrap">{@render toolbar()}</div>{/if}
    {@render children()}
  </div>
  <section id="inspector" aria-label="Inspector" tabindex="-1">{@render inspector()}</section>
</div>

<style>
  .panes {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / 1fr var(--inspector);
    min-height: 0;
  }
  .list,
  section {
    display: flex;
    flex-direction: column;
  }
  .list {
    container: list / inline-size;
  }
  .toolbar {
    flex: none;
    justify-content: space-between;
    padding: 10px 16px 6px;
  }
  section {
    border-left: 1px solid var(--line);
    outline-offset: -2px;
  }
</style>
