<script lang="ts">
  import type { Overview, Problem } from '../bindings';
  import { app } from '../lib/app.svelte';
  import Icon from '../parts/Icon.svelte';
  import Sentence from '../parts/Sentence.svelte';

  let { overview, problems }: { overview: Overview; problems?: Problem[] } = $props();

  const refusal = $derived(problems?.find((problem) => problem.code === 'launch-refused'));
</script>

{#if overview.refusal}
  <div class="banner inline" data-tone="error" role="alert">
    <span class="toned"><Icon name="error" /></span>
    <p class="grow"><Sentence text={overview.refusal} /></p>
    <button class="button small" onclick={() => app.show('problems', refusal?.id)}>Show the problem</button>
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
