<script lang="ts">
  import type { Detail } from '../bindings';
  import Sentence from '../parts/Sentence.svelte';

  let { details }: { details: Detail[] } = $props();
</script>

<dl>
  {#each details as { label, text }, index (index)}
    <dt class="muted">{label}</dt>
    <dd><Sentence {text} /></dd>
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: fit-content(38%) 1fr;
    gap: 5px 14px;
    font-size: 12.5px;
  }
  dd {
    white-space: pre-wrap;
  }
</style>
