<script lang="ts">
  import { tick } from 'svelte';

  import { defused } from '../../lib/text';
  import TextInput from '../../parts/TextInput.svelte';
  import { isMembers } from '../draft';
  import Part from './Part.svelte';
  import type { ControlProps } from './shape';
  import ValueControl from './ValueControl.svelte';

  let { control, label, value, onchange }: ControlProps<'map'> = $props();

  const members = $derived(isMembers(value) ? value : {});
  let typed = $state('');
  const newName = $derived(typed.trim());
  let root: HTMLElement;

  const remove = (name: string) =>
    onchange(Object.fromEntries(Object.entries(members).filter(([own]) => own !== name)));
  async function add(event: Event) {
    event.preventDefault();
    onchange({ ...members, [newName]: undefined });
    typed = '';
    await tick();
    [...root.querySelectorAll(':scope > .part')].at(-1)?.querySelector<HTMLElement>('input, select, textarea')?.focus();
  }
</script>

<div class="nested stack" role="group" aria-label={label} bind:this={root}>
  {#each Object.keys(members) as name (name)}
    <Part label={name} onremove={() => remove(name)}>
      <code>{defused(name)}</code>
      <ValueControl
        control={control.item}
        label={name}
        value={members[name]}
        onchange={(to) => onchange({ ...members, [name]: to })}
      />
    </Part>
  {/each}
  <form class="inline" onsubmit={add}>
    <TextInput aria-label="New name in {label}" placeholder="new name" bind:value={typed} />
    <button class="button" disabled={newName === '' || Object.hasOwn(members, newName)}>Add</button>
  </form>
</div>
