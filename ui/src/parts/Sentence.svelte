<!-- @component One of the library's sentences. What stands between backticks is code, and all of it is text. -->
<script lang="ts">
  import { spans } from '../lib/text';

  let { text }: { text: string } = $props();
</script>

{#each spans(text) as span, index (index)}{#if span.isCode}<code>{span.text}</code>{:else}{span.text}{/if}{/each}

<style>
  code {
    padding: 0 3px;
    border-radius: 4px;
    background: #8888881f;
    font-size: 0.9em;
  }
</style>
