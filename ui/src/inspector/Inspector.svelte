<!-- @component Explains any subject. With none, it describes the launch. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  import type { Subject } from '../bindings';
  import { api } from '../lib/api';
  import { Query } from '../lib/query.svelte';
  import { isOnDraft } from '../lib/shared';
  import Empty from '../parts/Empty.svelte';
  import Loaded from '../parts/Loaded.svelte';
  import ExplanationSheet from './ExplanationSheet.svelte';
  import LaunchSheet from './LaunchSheet.svelte';

  /** `extra` is a view's own part, below the explanation. */
  let { subject, extra }: { subject: Subject | undefined; extra?: Snippet } = $props();

  const onDraft = isOnDraft();
  // Compared by value, since each refresh brings new objects for the same subject.
  const kind = $derived(subject?.kind);
  const id = $derived(subject?.id);

  let revealedId = $state<string>();
  const isRevealed = $derived(id !== undefined && id === revealedId);
  $effect(() => {
    if (!isRevealed) revealedId = undefined;
  });

  const query = new Query(() =>
    kind && id ? (isRevealed ? api.reveal({ kind, id }) : api.explain({ kind, id }, onDraft)) : undefined,
  );
</script>

{#if subject}
  <Loaded {query}>
    {#snippet children(explanation)}
      {#if explanation}
        {#key explanation.subject.id}
          <ExplanationSheet
            {explanation}
            {extra}
            bind:isRevealed={() => isRevealed, (to) => (revealedId = to ? id : undefined)}
          />
        {/key}
      {:else}
        <Empty icon="check" title={kind === 'problem' ? 'This problem is gone' : 'This is no longer here'}>
          <p>Select another row to see why it is as it is.</p>
        </Empty>
      {/if}
    {/snippet}
  </Loaded>
{:else}
  <LaunchSheet />
{/if}
