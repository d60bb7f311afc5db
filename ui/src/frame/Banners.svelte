<script lang="ts">
  import type { Frame, Problem } from '../bindings';
  import { app } from '../lib/app.svelte';
  import Icon from '../parts/Icon.svelte';
  import Sentence from '../parts/Sentence.svelte';

  let { frame, problems }: { frame: Frame; problems?: Problem[] } = $props();

  const { overview, running, processFault } = $derived(frame);
  const remarks = $derived([
    ...(running?.lateEdits.map((edit) => edit.text) ?? []),
    ...(running?.unknowns ?? []),
    ...(processFault ? [processFault] : []),
  ]);

  const refusal = $derived(problems?.find((problem) => problem.code === 'launch-refused'));
</script>

{#if overview.refusal}
  <div class="banner inline" data-tone="error" role="alert">
    <span class="toned"><Icon name="error" /></span>
    <p class="grow"><Sentence text={overview.refusal} /></p>
    <button class="button small" onclick={() => app.show('problems', refusal?.id)}>Show the problem</button>
  </div>
{/if}

{#if remarks.length > 0}
  <div class="banner inline" data-tone="warning" role="status">
    <span class="toned"><Icon name="warning" /></span>
    <p class="grow"><Sentence text={remarks.join(' ')} /></p>
  </div>
{/if}

<style>
  .banner {
    flex: none;
    padding: 8px 16px;
    border-bottom: 1px solid var(--line);
    background: var(--tone-ground);
  }
  span {
    flex: none;
  }
</style>
