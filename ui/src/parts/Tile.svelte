<!-- @component One figure or fact above a list. With `onclick` it leads to its explanation. -->
<script lang="ts">
  import type { Tone } from '../bindings';

  interface Props {
    value: string;
    label: string;
    tone?: Tone;
    isPressed?: boolean;
    onclick?: () => void;
  }
  let { value, label, tone, isPressed = false, onclick }: Props = $props();
</script>

{#snippet content()}
  <strong class={['clip', { toned: tone }]} data-tone={tone} title={value}>{value}</strong>
  <span class="small-print">{label}</span>
{/snippet}

{#if onclick}
  <button class="tile card" aria-pressed={isPressed} {onclick}>{@render content()}</button>
{:else}
  <div class="tile card">{@render content()}</div>
{/if}

<style>
  .tile {
    display: grid;
    align-content: start;
    padding: 8px 12px;
    border: 1px solid var(--line);
  }
  button.tile {
    border-color: var(--line-strong);
  }
  button.tile:hover {
    background: var(--panel);
  }
  button.tile[aria-pressed='true'] {
    border-color: var(--accent);
    background: var(--accent-ground);
  }
  strong {
    font-size: 17px;
    font-weight: 600;
  }
  @container list (max-width: 560px) {
    .tile {
      padding: 4px 9px;
    }
    strong {
      font-size: 13px;
    }
    span {
      line-height: 1.25;
    }
  }
</style>
