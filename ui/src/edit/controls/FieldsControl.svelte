<script lang="ts">
  import type { Field } from '../../bindings';
  import { compact } from '../../lib/text';
  import Sentence from '../../parts/Sentence.svelte';
  import { type Draft, isMembers } from '../draft';
  import Part from './Part.svelte';
  import { type ControlProps, tagOf } from './shape';
  import ValueControl from './ValueControl.svelte';

  let { control, label, value, onchange }: ControlProps<'fields'> = $props();

  /** Of a long form, only the first described fields show at first, with those that are needed or set. */
  const FEW = 4;
  const members = $derived(isMembers(value) ? value : {});
  const fields = $derived(control.fields.filter((field) => tagOf(field) === undefined));
  let showsAll = $state(false);
  const shown = $derived(
    fields.filter(
      (field, index) => showsAll || index < (field.description ? FEW : 1) || field.required || field.name in members,
    ),
  );

  function write(field: Field, to: Draft) {
    const tags = control.fields.filter((one) => tagOf(one) !== undefined).map((one) => [one.name, tagOf(one)]);
    onchange({ ...Object.fromEntries(tags), ...members, [field.name]: to });
  }
</script>

<div class="nested stack" style:gap="10px" role="group" aria-label={label}>
  {#each shown as field (field.name)}
    {const canRemove = $derived(
      members[field.name] !== undefined && !field.required && field.control.kind !== 'switch',
    )}
    <Part label={field.name} onremove={canRemove ? () => write(field, undefined) : undefined}>
      <p>
        <code>{field.name}</code>
        <span class="small-print">
          {#if field.required}required{:else if field.default !== null}default {compact(field.default)}{/if}
        </span>
      </p>
      {#if field.description}<p class="small-print"><Sentence text={field.description} /></p>{/if}
      <ValueControl
        control={field.control}
        label={field.name}
        value={members[field.name]}
        onchange={(to) => write(field, to)}
      />
    </Part>
  {/each}
  {#if shown.length < fields.length}
    <button class="link" onclick={() => (showsAll = true)}>Show all {fields.length} fields</button>
  {/if}
</div>
