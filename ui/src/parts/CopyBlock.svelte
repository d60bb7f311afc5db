<script lang="ts">
  import { messages } from '../lib/messages.svelte';

  let { text }: { text: string } = $props();

  const copy = () =>
    messages.attempt(async () => {
      await navigator.clipboard.writeText(text);
      messages.current = { tone: 'good', text: 'Copied.' };
    });
</script>

<div class="card inline">
  <pre class="grow">{text}</pre>
  <button class="button small" onclick={copy}>Copy</button>
</div>

<style>
  div {
    align-items: flex-start;
    background: var(--panel);
  }
  pre {
    white-space: pre-wrap;
  }
</style>
