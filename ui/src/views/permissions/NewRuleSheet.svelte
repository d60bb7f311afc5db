<script lang="ts">
  import type { Behavior, Scope } from '../../bindings';
  import RuleControl from '../../edit/controls/RuleControl.svelte';
  import type { Draft } from '../../edit/draft';
  import PlanReview from '../../edit/PlanReview.svelte';
  import ScopePicker from '../../edit/ScopePicker.svelte';
  import Sheet from '../../inspector/Sheet.svelte';
  import { api } from '../../lib/api';
  import { Query } from '../../lib/query.svelte';
  import Choice from '../../parts/Choice.svelte';

  let { tools }: { tools: string[] } = $props();

  const BEHAVIORS: { value: Behavior; text: string }[] = [
    { value: 'allow', text: 'Allow' },
    { value: 'ask', text: 'Ask' },
    { value: 'deny', text: 'Deny' },
  ];
  let behavior = $state<Behavior>('allow');
  let rule = $state.raw<Draft>();
  let scope = $state<Scope | null>(null);
  const key = $derived(`permissions.${behavior}`);
  const form = new Query(() => api.keyForm(key));
</script>

<Sheet title="New rule" description={form.value?.description}>
  <div><Choice label="Behaviour" options={BEHAVIORS} bind:value={behavior} /></div>
  <RuleControl control={{ kind: 'rule', tools }} label="Rule" value={rule} onchange={(to) => (rule = to)} />
  <ScopePicker scopes={form.value?.scopes ?? []} automatic="Wherever it would act" bind:scope />
  {#if typeof rule === 'string'}
    <div class="stack">
      <PlanReview
        wish={{ request: { action: 'add', key, item: rule, scope } }}
        canStage
        onapplied={() => (rule = undefined)}
      />
    </div>
  {/if}
</Sheet>
