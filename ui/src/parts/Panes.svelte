<!-- @component The two panes of a view: its list, and the inspector. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    toolbar?: Snippet;
    footer?: Snippet;
    children: Snippet;
    inspector: Snippet;
  }
  let { toolbar, footer, children, inspector }: Props = $props();
</script>

<div class="panes">
  <div class="list">
    {#if toolbar}<div class="toolbar inline wrap">{@render toolbar()}</div>{/if}
    {@render children()}
    {#if footer}<div class="footer inline wrap">{@render footer()}</div>{/if}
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
  .footer {
    flex: none;
    margin-top: auto;
    padding: 8px 16px;
    border-top: 1px solid var(--line);
  }
  section {
    border-left: 1px solid var(--line);
    outline-offset: -2px;
  }
</style>
