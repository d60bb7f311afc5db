<script lang="ts">
  import { type ControlProps, fits } from './shape';
  import ValueControl from './ValueControl.svelte';

  let { control, label, value, onchange }: ControlProps<'either'> = $props();

  let picked = $state(0);
  const suits = ([, option]: (typeof control.options)[number]) => fits(option, value);
  const chosen = $derived(
    control.options.some((one, index) => index === picked && suits(one)) ? picked : control.options.findIndex(suits),
  );
  const option = $derived(control.options[chosen]?.[1]);

  function pick(index: number) {
    picked = index;
    onchange(undefined);
  }
</script>

<div class="nested stack">
  <select class="field" aria-label="Kind of {label}" bind:value={() => chosen, pick}>
    {#each control.options as [name], index (index)}<option value={index}>{name.replaceAll('`', '')}</option>{/each}
  </select>
  {#if option}{#key chosen}<ValueControl control={option} {label} {value} {onchange} />{/key}{/if}
</div>
