<script lang="ts">
  import type { Scope } from '../../bindings';
  import ValueControl from '../../edit/controls/ValueControl.svelte';
  import { type Draft, filled } from '../../edit/draft';
  import PlanReview from '../../edit/PlanReview.svelte';
  import ScopePicker from '../../edit/ScopePicker.svelte';
  import Sheet from '../../inspector/Sheet.svelte';
  import { api } from '../../lib/api';
  import { Query } from '../../lib/query.svelte';
  import Select from '../../parts/Select.svelte';
  import TextInput from '../../parts/TextInput.svelte';

  let { onapplied }: { onapplied: () => void } = $props();

  const form = new Query(api.hookForm);
  let event = $state('PreToolUse');
  let matcher = $state('');
  let handler = $state.raw<Draft>();
  let scope = $state<Scope | null>(null);

  const typed = $derived(filled(handler));
</script>

<Sheet title="New hook">
  {#if form.value}
    {const { events, toolEvents, tools, handler: control } = $derived(form.value)}
    {const isForTools = $derived(toolEvents.includes(event))}
    <div class="stack">
      <Select label="Event" options={events.map((text) => ({ value: text, text }))} bind:value={event} />
      <label class="labelled">
        <span>Matcher</span>
        <TextInput
          placeholder={isForTools ? 'every tool' : 'always'}
          suggestions={isForTools ? tools : []}
          bind:value={matcher}
        />
      </label>
      <div class="labelled">
        <span>Handler</span>
        <ValueControl {control} label="the handler" value={handler} onchange={(to) => (handler = to)} />
      </div>
      <ScopePicker scopes={form.value.scopes} automatic="Wherever it would act" bind:scope />
      {#if typed}<PlanReview
          wish={{ request: { action: 'add-hook', event, matcher, handler: typed, scope } }}
          canStage
          {onapplied}
        />{/if}
    </div>
  {/if}
</Sheet>
