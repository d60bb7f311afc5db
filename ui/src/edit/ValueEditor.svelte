<!-- @component Edits what one scope says for a key. -->
<script lang="ts">
  import type { KeyForm, Scope } from '../bindings';
  import { isOnDraft } from '../lib/shared';
  import ValueControl from './controls/ValueControl.svelte';
  import { asOne, type Draft, filled, requestsFor } from './draft';
  import PlanReview from './PlanReview.svelte';
  import ScopePicker from './ScopePicker.svelte';

  let { form, onapplied }: { form: KeyForm; onapplied?: () => void } = $props();

  /** The user's own file, if it is the strongest that has the key. The shared ones are written only when named. */
  function firstScope() {
    const holder = form.scopes.find(({ value, whyNot }) => value !== null && whyNot === null)?.scope;
    return holder === 'user' || holder === 'local' ? holder : null;
  }

  const onDraft = isOnDraft();
  let scope = $state<Scope | null>(onDraft ? 'managed' : firstScope());
  let olderId = $state(false);
  /** With the value that it started from, so that only the user's own changes are asked for if the file changes too. */
  let edit = $state.raw<{ from: Draft; to: Draft }>();

  const control = $derived(form.control);
  const written = $derived(form.scopes.find((one) => one.scope === scope)?.value ?? undefined);
  const request = $derived(
    edit && asOne(requestsFor({ key: form.key, control, scope, olderId }, filled(edit.from), filled(edit.to))),
  );

  function changeScope(to: Scope | null) {
    const isPlain = typeof edit?.to !== 'object';
    scope = to;
    // A plain value carries over. Changes to one file's list mean nothing for another's.
    edit =
      edit && (isPlain || (edit.from === undefined && written === undefined))
        ? { from: written, to: edit.to }
        : undefined;
  }
  function finish() {
    edit = undefined;
    onapplied?.();
  }
</script>

{#if !onDraft}<ScopePicker
    scopes={form.scopes}
    automatic="Wherever it would act"
    bind:scope={() => scope, changeScope}
  />{/if}
<div class="labelled">
  <span>Value</span>
  {#key scope}
    <ValueControl
      {control}
      label="Value"
      value={edit ? edit.to : written}
      onchange={(to) => (edit = { from: edit ? edit.from : written, to })}
    />
  {/key}
</div>
{#if form.hasOlderId}
  <label class="inline"><input type="checkbox" bind:checked={olderId} />Use the older plugin id</label>
{/if}
{#if request}<PlanReview wish={{ request }} canStage onapplied={finish} />{/if}
