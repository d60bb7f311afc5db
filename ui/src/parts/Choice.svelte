<!-- @component A few choices side by side. They are radio buttons, so arrow keys and screen readers work. -->
<script lang="ts" generics="T">
  import { number } from '../lib/text';

  interface Props {
    label: string;
    options: { value: T; text: string; count?: number; hint?: string }[];
    value: T;
  }
  let { label, options, value = $bindable() }: Props = $props();
  const name = $props.id();
</script>

<div class="choice" role="radiogroup" aria-label={label}>
  {#each options as option (option.value)}
    <label class={{ chosen: option.value === value }} title={option.hint}>
      <input type="radio" {name} value={option.value} bind:group={value} />
      {option.text}
      {#if option.count !== undefined}<span class="muted">{number(option.count)}</span>{/if}
    </label>
  {/each}
</div>

<style>
  .choice {
    display: inline-flex;
    flex: none;
    flex-wrap: wrap;
    max-width: 100%;
    padding: 2px;
    border-radius: 8px;
    background: var(--hover);
    box-shadow: inset 0 0 0 1px var(--line);
  }
  label {
    position: relative;
    padding: 0 9px;
    border-radius: 6px;
    color: var(--muted);
    font-weight: 500;
    line-height: 26px;
    white-space: nowrap;
  }
  .chosen {
    background: var(--raised);
    box-shadow: 0 0 0 1px var(--line-strong);
    color: var(--text);
  }
  input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    border-radius: 6px;
    appearance: none;
    cursor: pointer;
  }
  span {
    font-size: 12px;
    font-weight: 400;
  }
</style>
