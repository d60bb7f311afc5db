<script lang="ts">
  import type { AgentTask, Item, Scope } from '../../bindings';
  import PlanReview from '../../edit/PlanReview.svelte';
  import { api } from '../../lib/api';
  import { Query } from '../../lib/query.svelte';
  import { unapplied } from '../../lib/unapplied.svelte';
  import Select from '../../parts/Select.svelte';
  import TextInput from '../../parts/TextInput.svelte';
  import AgentEditor from './AgentEditor.svelte';
  import { AGENT_SCOPES } from './scopes';

  let { item }: { item: Item } = $props();

  const form = new Query(() => api.agentForm(item.subject));
  const actions = $derived(form.value?.isWritable ? ['Edit', 'Copy', 'Move', 'Delete'] : ['Copy']);
  // svelte-ignore state_referenced_locally (another item gets its own component)
  let action = $state(unapplied.agents.has(item.subject.id) ? 'Edit' : undefined);
  let chosen = $state<Scope>();
  const to = $derived(chosen ?? (item.scope === 'user' ? 'project' : 'user'));
  let name = $state('');

  const task = $derived.by((): AgentTask => {
    const { subject } = item;
    if (action === 'Copy') return { task: 'copy', subject, to, name: name.trim() || null };
    return action === 'Move' ? { task: 'move', subject, to } : { task: 'delete', subject };
  });
  const onapplied = () => (action = undefined);
</script>

<div class="inline wrap">
  {#each actions as one (one)}
    <button class="button" aria-pressed={action === one} onclick={() => (action = action === one ? undefined : one)}>
      {one}
    </button>
  {/each}
</div>
{#if action && form.value}
  <div class="card stack">
    {#if action === 'Edit'}
      <AgentEditor form={form.value} subject={item.subject} onclose={onapplied} />
    {:else}
      {#if action !== 'Delete'}<Select
          label="To"
          options={AGENT_SCOPES}
          bind:value={() => to, (scope) => (chosen = scope)}
        />{/if}
      {#if action === 'Copy'}
        <label class="labelled"><span>New name</span><TextInput placeholder={item.name} bind:value={name} /></label>
      {/if}
      <PlanReview wish={{ request: { action: 'agent', task } }} {onapplied} />
    {/if}
  </div>
{/if}
