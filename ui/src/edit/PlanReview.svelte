<!-- @component Plans a wish, shows what it would do or why it is refused, and applies it. Every write goes through here. -->
<script lang="ts">
  import type { Wish } from '../bindings';
  import { api } from '../lib/api';
  import { app } from '../lib/app.svelte';
  import { messages } from '../lib/messages.svelte';
  import { Query } from '../lib/query.svelte';
  import { isOnDraft } from '../lib/shared';
  import { unapplied } from '../lib/unapplied.svelte';
  import Callout from '../parts/Callout.svelte';
  import Sentence from '../parts/Sentence.svelte';
  import { apply } from './apply';
  import PreviewBody from './PreviewBody.svelte';
  import { remedyFor } from './remedies';

  interface Props {
    wish: Wish;
    action?: string;
    onapplied?: () => void;
    /** It may be staged instead. Not for a fix: its positions in a file hold only until another edit. */
    canStage?: boolean;
  }
  let { wish, action = 'Apply', onapplied, canStage = false }: Props = $props();

  const onDraft = isOnDraft();
  // As text, so that an equal wish is not planned again.
  const given = $derived(JSON.stringify(wish));
  // A remedy is accepted for one wish only.
  let remedied = $state.raw<{ given: string; wish: Wish }>();
  const current = $derived(remedied?.given === given ? remedied.wish : wish);
  const wanted = $derived(JSON.stringify(current));
  const query = new Query(async () => {
    const asked = wanted;
    return { asked, ...(await api.plan(JSON.parse(asked) as Wish, onDraft)) };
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

  function stage() {
    if (!query.value || typeof current === 'string' || !('request' in current)) return;
    unapplied.staged = [...unapplied.staged, { title: query.value.preview.title, request: current.request }];
    messages.current = {
      tone: 'neutral',
      text: 'Staged. Nothing is written yet.',
      action: { label: 'Review', run: () => app.show('staged') },
    };
    onapplied?.();
  }
</script>

{#if query.failure}
  <Callout tone="warning" role="status">
    <p><Sentence text={query.failure.message} /></p>
    {const remedy = $derived(remedyFor(query.failure, current))}
    {#if remedy}<div>
        <button class="button small" onclick={() => (remedied = { given, wish: remedy.wish })}>{remedy.label}</button>
      </div>{/if}
  </Callout>
{:else if query.value}
  <PreviewBody planned={query.value} />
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
    <div class="actions inline">
      <button class="button primary" disabled={!canApply} {onclick}>
        {query.value.isForDraft ? 'Apply to the draft' : action}
      </button>
      {#if canStage && !onDraft}<button
          class="button"
          disabled={!canApply}
          title="Keep it for one plan with other edits"
          onclick={stage}
        >
          Stage
        </button>{/if}
    </div>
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
