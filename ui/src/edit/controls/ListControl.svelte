<script lang="ts">
  import { tick } from 'svelte';

  import { number } from '../../lib/text';
  import Icon from '../../parts/Icon.svelte';
  import Part from './Part.svelte';
  import type { ControlProps } from './shape';
  import ValueControl from './ValueControl.svelte';

  let { control, label, value, onchange }: ControlProps<'list'> = $props();

  const items = $derived(Array.isArray(value) ? value : []);
  // The end of a long list shows, since new items go there.
  let shown = $state(12);
  const first = $derived(Math.max(0, items.length - shown));
  // Controls keep state of their own, so they are made anew when their items move up.
  let removals = $state(0);
  let root: HTMLElement;

  function remove(index: number) {
    onchange(items.toSpliced(index, 1));
    removals++;
  }
  async function add() {
    shown++;
    onchange([...items, undefined]);
    await tick();
    [...root.querySelectorAll(':scope > .part')].at(-1)?.querySelector<HTMLElement>('input, select, textarea')?.focus();
  }
</script>

<div class="nested stack" style:gap="6px" role="group" aria-label={label} bind:this={root}>
  {#if first > 0}<button class="link" onclick={() => (shown += 100)}>
      Show more of the {number(first)} before these
    </button>{/if}
  {#each items.slice(first) as item, offset (`${removals} ${first + offset}`)}
    {const index = $derived(first + offset)}
    <Part label="{label} {index + 1}" onremove={() => remove(index)}>
      <ValueControl
        control={control.item}
        label="{label} {index + 1}"
        value={item}
        onchange={(to) => onchange(items.with(index, to))}
      />
    </Part>
  {/each}
  <div>
    <button class="button small" onclick={add}>
      <Icon name="plus" size={12} />Add {control.item.kind === 'rule' ? 'a rule' : 'an item'}
    </button>
  </div>
</div>
