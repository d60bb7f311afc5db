<script lang="ts">
  import type { Planned } from '../bindings';
  import { count } from '../lib/text';
  import Sentence from '../parts/Sentence.svelte';
  import Sentences from '../parts/Sentences.svelte';
  import Diff from './Diff.svelte';
  import Effects from './Effects.svelte';

  let { planned }: { planned: Planned } = $props();

  const { preview, isForDraft, newBlocks } = $derived(planned);
  const blocks = $derived(
    newBlocks.map(
      ({ rule, projects }) =>
        `\`${rule}\` will now also hold in ${count(projects.length, 'project')}: ${projects.slice(0, 8).join(', ')}${projects.length > 8 ? '…' : '.'}`,
    ),
  );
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
<Sentences texts={blocks} />
{#if preview.reach.length > 0 && !isForDraft}<p class="muted"><Sentence text={preview.reach.join(' ')} /></p>{/if}
{#if preview.remaining.length > 0}
  <details>
    <summary class="toned" data-tone="warning">
      Still wrong in {preview.files.length === 1 ? 'this file' : 'these files'}: {count(
        preview.remaining.length,
        'problem',
      )}
    </summary>
    <div class="stack"><Sentences texts={preview.remaining.map((problem) => problem.message)} /></div>
  </details>
{/if}
