<!-- @component Opens what is dropped on the window. -->
<script lang="ts">
  import { onEvent } from '../lib/api';
  import { app } from '../lib/app.svelte';
  import Empty from '../parts/Empty.svelte';

  let isOver = $state(false);

  onEvent('tauri://drag-enter', ({ paths }) => (isOver = paths.length > 0));
  onEvent('tauri://drag-leave', () => (isOver = false));
  onEvent('dropped', () => {
    isOver = false;
    void app.open();
  });
</script>

{#if isOver}
  <div><Empty icon="folder" title="Drop a folder, a policy draft or a snapshot" /></div>
{/if}

<style>
  div {
    position: fixed;
    inset: 10px;
    z-index: 30;
    display: flex;
    border: 2px dashed var(--accent);
    border-radius: 12px;
    background: var(--ground);
    opacity: 0.94;
  }
</style>
