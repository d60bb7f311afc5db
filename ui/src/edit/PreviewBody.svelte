<script lang="ts">
  import type { Preview } from '../bindings';
  import Callout from '../parts/Callout.svelte';
  import Capped from '../parts/Capped.svelte';
  import Sentence from '../parts/Sentence.svelte';
  import Diff from './Diff.svelte';
  import Effects from './Effects.svelte';

  let { preview }: { preview: Preview } = $props();
</script>

{#if preview.files.length === 0}
  <p class="muted">It is so already. There is nothing to write.</p>
{:else if preview.effects.length === 0}
  <p>Nothing changes in effect for this launch.</p>
{:else}
  <Effects effects={preview.effects} />
{/if}
{#each preview.files as diff, index (index)}<Diff {diff} />{/each}
{#each preview.notes as text, index (index)}<p class="muted"><Sentence {text} /></p>{/each}
{#if preview.reach.length > 0}<p class="muted"><Sentence text={preview.reach.join(' ')} /></p>{/if}
{#if preview.remaining.length > 0}
  <Callout tone="warning">
    <strong>Still wrong afterwards</strong>
    <Capped items={preview.remaining} first={3}>
      {#snippet item(problem)}<p><Sentence text={problem.message} /></p>{/snippet}
    </Capped>
  </Callout>
{/if}
