<script lang="ts">
  import { untrack } from 'svelte';

  import type { Draft } from '../draft';
  import type { ControlProps } from './shape';

  let { label, value, onchange }: Omit<ControlProps, 'control'> = $props();

  /** Text that is no JSON is taken as a string, so that what is planned is always what is in the field. */
  function read(typed: string): Draft {
    try {
      return JSON.parse(typed) as Draft;
    } catch {
      return typed.trim() === '' ? undefined : typed;
    }
  }

  let typed = $state('');
  $effect(() => {
    const given = JSON.stringify(value, null, 2) as string | undefined;
    if (given !== JSON.stringify(read(untrack(() => typed)), null, 2)) typed = given ?? '';
  });
  const isBroken = $derived(/^\s*[[{"]/.test(typed) && read(typed) === typed);
</script>

<textarea
  class="field mono"
  aria-label={label}
  aria-invalid={isBroken}
  placeholder="JSON"
  spellcheck="false"
  rows={Math.min(12, typed.split('\n').length)}
  bind:value={() => typed, (to) => onchange(read((typed = to)))}></textarea>
{#if isBroken}<p class="small-print">This is not valid JSON, so it counts as text.</p>{/if}
