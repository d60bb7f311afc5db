<!-- @component Edits, resets or moves one key. -->
<script lang="ts">
  import type { Scope } from '../bindings';
  import { api } from '../lib/api';
  import { SOURCE_NAMES } from '../lib/labels';
  import { Query } from '../lib/query.svelte';
  import { isOnDraft } from '../lib/shared';
  import Choice from '../parts/Choice.svelte';
  import Loaded from '../parts/Loaded.svelte';
  import Select from '../parts/Select.svelte';
  import PlanReview from './PlanReview.svelte';
  import ScopePicker from './ScopePicker.svelte';
  import ValueEditor from './ValueEditor.svelte';

  let { key, onclose }: { key: string; onclose?: () => void } = $props();

  const onDraft = isOnDraft();
  const ACTIONS = ['Edit', 'Reset', ...(onDraft ? [] : ['Move'])].map((text) => ({ value: text, text }));
  const query = new Query(() => api.keyForm(key, onDraft));
  const holders = $derived(query.value?.scopes.filter(({ value }) => value !== null) ?? []);

  let chosen = $state('Edit');
  const action = $derived(holders.length > 0 ? chosen : 'Edit');
  let from = $state<Scope | null>(null);
  let to = $state<Scope | null>(null);
</script>

<div class="inline">
  <div class="grow">
    {#if holders.length > 0}<Choice label="Action" options={ACTIONS} bind:value={chosen} />{/if}
  </div>
  {#if onclose}<button class="button small" onclick={onclose}>Close</button>{/if}
</div>
<Loaded {query}>
  {#snippet children(form)}
    {#if action === 'Edit'}
      <ValueEditor {form} onapplied={onclose} />
    {:else}
      {#if holders.length > 1}
        {const options = $derived(holders.map(({ scope }) => ({ value: scope, text: SOURCE_NAMES[scope] })))}
        <Select label="From" options={[{ value: null, text: 'Choose…' }, ...options]} bind:value={from} />
      {/if}
      {#if action === 'Move'}<ScopePicker label="To" scopes={form.scopes} automatic="Choose…" bind:scope={to} />{/if}
      {#if holders.length > 1 && from === null}
        <p class="small-print">Several files set this key.</p>
      {:else if action === 'Reset'}
        <PlanReview wish={{ request: { action: 'unset', key, scope: from } }} canStage onapplied={onclose} />
      {:else if to}
        <PlanReview wish={{ request: { action: 'move', key, items: [], from, to } }} canStage onapplied={onclose} />
      {/if}
    {/if}
  {/snippet}
</Loaded>
