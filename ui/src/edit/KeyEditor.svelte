<!-- @component Sets or unsets one key. -->
<script lang="ts">
  import type { Request, Scope, Subject } from '../bindings';
  import { api } from '../lib/api';
  import { SCOPES, SOURCE_NAMES } from '../lib/labels';
  import { Query } from '../lib/query.svelte';
  import Choice from '../parts/Choice.svelte';
  import PlanReview from './PlanReview.svelte';

  let { subject, onclose }: { subject: Subject; onclose: () => void } = $props();

  const ACTIONS = [
    { value: 'set', text: 'Set' },
    { value: 'unset', text: 'Unset' },
  ];
  const listId = $props.id();
  const form = new Query(() => api.keyForm(subject));

  let action = $state('set');
  let typed = $state('');
  let scope = $state<Scope | null>(null);
  let olderId = $state(false);
  let replace = $state(false);
  let repair = $state(false);

  const request = $derived.by((): Request | undefined => {
    const key = form.value?.key;
    if (key === undefined) return undefined;
    if (action === 'unset') return { action, key, scope };
    return typed === '' ? undefined : { action: 'set', key, value: typed, scope, replace, olderId, force: false };
  });
</script>

{#if form.value}
  {const { choices, suggestions, scopes, hasOlderId } = $derived(form.value)}
  <div class="card stack" role="group" aria-label="Choose another value">
    <div class="inline">
      <div class="grow"><Choice label="Action" options={ACTIONS} bind:value={action} /></div>
      <button class="button small" onclick={onclose}>Close</button>
    </div>
    {#if action === 'set'}
      <label class="labelled">
        <span>Value</span>
        {#if choices.length > 0}
          <select class="field mono" bind:value={typed} {@attach (field) => field.focus()}>
            <option value="" disabled>Choose…</option>
            {#each choices as choice, index (index)}<option value={JSON.stringify(choice)}>{choice}</option>{/each}
          </select>
        {:else}
          <input
            class="field mono"
            list={listId}
            spellcheck="false"
            bind:value={typed}
            {@attach (field) => field.focus()}
          />
          <datalist id={listId}>
            {#each suggestions as value (value)}<option {value}></option>{/each}
          </datalist>
        {/if}
      </label>
    {/if}
    <label class="labelled">
      <span>Scope</span>
      <select class="field" bind:value={scope}>
        <option value={null}>{action === 'set' ? 'Wherever it acts' : 'Wherever it is'}</option>
        {#each SCOPES.filter((one) => one !== 'managed' && (action === 'unset' || scopes.includes(one))) as one (one)}
          <option value={one}>{SOURCE_NAMES[one]}</option>
        {/each}
      </select>
    </label>
    {#if hasOlderId && action === 'set'}
      <label class="inline"><input type="checkbox" bind:checked={olderId} />Use the older plugin id</label>
    {/if}
    {#if request}
      <PlanReview wish={{ request: repair ? { action: 'repair-first', request } : request }} onapplied={onclose}>
        {#snippet remedy({ code })}
          {#if code === 'would-replace'}
            <div><button class="button small" onclick={() => (replace = true)}>Replace them</button></div>
          {:else if code === 'repairable-file'}
            <div><button class="button small" onclick={() => (repair = true)}>Repair it too</button></div>
          {/if}
        {/snippet}
      </PlanReview>
    {/if}
  </div>
{/if}
