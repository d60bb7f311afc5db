<!-- @component A line of code-like text, with suggestions. -->
<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements';

  interface Props extends HTMLInputAttributes {
    value: string;
    suggestions?: string[];
  }
  let { value = $bindable(), suggestions = [], ...rest }: Props = $props();

  const listId = $props.id();
</script>

<input
  class="field mono grow"
  list={suggestions.length > 0 ? listId : undefined}
  spellcheck="false"
  autocomplete="off"
  autocapitalize="off"
  {...rest}
  bind:value
/>
{#if suggestions.length > 0}
  <datalist id={listId}>
    {#each suggestions as text, index (index)}<option value={text}></option>{/each}
  </datalist>
{/if}
