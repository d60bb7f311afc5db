<!-- @component Plans a wish, shows what it would do or why it is refused, and applies it. Every write goes through here. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  import type { Failure, Wish } from '../bindings';
  import { api } from '../lib/api';
  import { Query } from '../lib/query.svelte';
  import Callout from '../parts/Callout.svelte';
  import Sentence from '../parts/Sentence.svelte';
  import { apply } from './apply';
  import PreviewBody from './PreviewBody.svelte';

  interface Props {
    wish: Wish;
    action?: string;
    onapplied?: () => void;
    /** A way past a refusal. */
    remedy?: Snippet<[Failure]>;
  }
  let { wish, action = 'Apply', onapplied, remedy }: Props = $props();

  // As text, so that an equal wish is not planned again.
  const wanted = $derived(JSON.stringify(wish));
  const query = new Query(async () => {
    const asked = wanted;
    return { asked, ...(await api.plan(JSON.parse(asked) as Wish)) };
  });

  let confirmedLink = $state<string | null>(null);
  let isApplying = $state(false);
  const link = $derived(query.value?.preview.outwardLink ?? null);
  const canApply = $derived(query.value?.asked === wanted && (link === null || link === confirmedLink) && !isApplying);

  async function onclick(event: MouseEvent) {
    // The second half of a double click could land on the next plan.
    if (!query.value || event.detail > 1) return;
    isApplying = true;
    if (await apply(query.value, link !== null)) {
      document.getElementById('inspector')?.focus();
      onapplied?.();
    }
    isApplying = false;
  }
</script>

{#if query.failure}
  <Callout tone="warning" role="status">
    <p><Sentence text={query.failure.message} /></p>
    {@render remedy?.(query.failure)}
  </Callout>
{:else if query.value}
  <PreviewBody preview={query.value.preview} />
  {#if link !== null}
    <Callout tone="warning">
      <p>This file is a link out of the repository, to <code>{link}</code>.</p>
      <label class="inline">
        <input
          type="checkbox"
          bind:checked={() => link === confirmedLink, (to) => (confirmedLink = to ? link : null)}
        />
        Write that file
      </label>
    </Callout>
  {/if}
  {#if query.value.preview.files.length > 0}
    <div class="actions inline"><button class="button primary" disabled={!canApply} {onclick}>{action}</button></div>
  {/if}
{:else}
  <p class="muted" role="status">Working out the change…</p>
{/if}

<style>
  .actions {
    position: sticky;
    bottom: 0;
    margin: -6px 0 -8px;
    padding: 8px 0;
    background: var(--ground);
  }
</style>
