<!-- @component The control that suits a value's type. A value of another type is edited as JSON. -->
<script lang="ts">
  import Choice from '../../parts/Choice.svelte';
  import TextInput from '../../parts/TextInput.svelte';
  import EitherControl from './EitherControl.svelte';
  import FieldsControl from './FieldsControl.svelte';
  import JsonControl from './JsonControl.svelte';
  import ListControl from './ListControl.svelte';
  import MapControl from './MapControl.svelte';
  import RuleControl from './RuleControl.svelte';
  import { type ControlProps, fits } from './shape';

  let { control, label, value, onchange }: ControlProps = $props();

  const SWITCH = [
    { value: null, text: 'Not set' },
    { value: true, text: 'On' },
    { value: false, text: 'Off' },
  ];
  // It stays JSON once it was, or the control would change under the user's fingers.
  let wasMisfit = false;
  const isMisfit = $derived((wasMisfit ||= !fits(control, value)));
  const shared = $derived({ label, value, onchange });
</script>

{#if isMisfit || control.kind === 'json'}
  <JsonControl {...shared} />
{:else if control.kind === 'switch'}
  <div>
    <Choice
      {label}
      options={SWITCH}
      bind:value={() => (value ?? null) as boolean | null, (to) => onchange(to ?? undefined)}
    />
  </div>
{:else if control.kind === 'choice'}
  <select class="field mono" aria-label={label} bind:value={() => value ?? null, (to) => onchange(to ?? undefined)}>
    <option value={null}>not set</option>
    {#each control.choices as choice, index (index)}<option value={choice}>{choice}</option>{/each}
  </select>
{:else if control.kind === 'number'}
  <input
    class="field mono"
    type="number"
    aria-label={label}
    placeholder="not set"
    min={control.min}
    max={control.max}
    step={control.whole ? 1 : 'any'}
    bind:value={() => value ?? null, (to) => onchange(to ?? undefined)}
  />
{:else if control.kind === 'text'}
  <div class="inline">
    <TextInput
      aria-label={label}
      placeholder={value === undefined ? 'not set' : 'empty'}
      suggestions={control.suggestions}
      bind:value={() => String(value ?? ''), onchange}
    />
  </div>
{:else if control.kind === 'rule'}
  <RuleControl {control} {...shared} />
{:else if control.kind === 'list'}
  <ListControl {control} {...shared} />
{:else if control.kind === 'map'}
  <MapControl {control} {...shared} />
{:else if control.kind === 'fields'}
  <FieldsControl {control} {...shared} />
{:else}
  <EitherControl {control} {...shared} />
{/if}
