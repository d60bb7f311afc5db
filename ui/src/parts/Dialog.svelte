<!-- @component A modal panel. Escape or a click beside it closes it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  import { app } from '../lib/app.svelte';

  let { label, children }: { label: string; children: Snippet<[close: () => void]> } = $props();

  let dialog: HTMLDialogElement;
  // Closed before it is removed, so that the focus goes back to where it was.
  function close() {
    dialog.close();
    app.dialog = undefined;
  }
  $effect(() => dialog.showModal());
</script>

<dialog aria-label={label} bind:this={dialog} oncancel={close} onclick={(event) => event.target === dialog && close()}>
  <div class="stack">{@render children(close)}</div>
</dialog>

<style>
  dialog {
    width: 580px;
    margin: 12vh auto auto;
    padding: 0;
    border: 1px solid var(--line-strong);
    border-radius: 12px;
    background: var(--raised);
    box-shadow: var(--shadow);
    color: inherit;
  }
  dialog::backdrop {
    background: #00000040;
  }
  div {
    padding: 12px;
  }
</style>
