<!-- @component The scopes in which a key works, and why it does not in the others. -->
<script lang="ts">
  import type { Scope, ScopeChoice } from '../bindings';
  import { SOURCE_NAMES } from '../lib/labels';
  import Select from '../parts/Select.svelte';
  import Sentence from '../parts/Sentence.svelte';

  interface Props {
    label?: string;
    scopes: ScopeChoice[];
    scope: Scope | null;
    /** What no scope stands for. */
    automatic: string;
  }
  let { label = 'Scope', scopes, scope = $bindable(), automatic }: Props = $props();

  const options = $derived([
    { value: null, text: automatic },
    ...scopes
      .filter(({ whyNot }) => whyNot === null)
      .map(({ scope, place, value }) => ({
        value: scope,
        text: `${SOURCE_NAMES[scope]}: ${place?.place}${value === null ? '' : ' (set here)'}`,
      })),
  ]);
  const refused = $derived(scopes.filter(({ whyNot }) => whyNot !== null));
</script>

<div class="stack" style:gap="3px">
  <Select {label} {options} bind:value={scope} />
  {#each scopes.find((one) => one.scope === scope)?.caveats ?? [] as text, index (index)}
    <p class="small-print"><Sentence {text} /></p>
  {/each}
  {#if refused.length > 0}
    <details class="small-print">
      <summary>Why not {refused.map(({ scope }) => scope).join(' or ')}?</summary>
      {#each refused as { scope, whyNot } (scope)}
        <p><strong>{SOURCE_NAMES[scope]}:</strong> <Sentence text={whyNot ?? ''} /></p>
      {/each}
    </details>
  {/if}
</div>

<style>
  summary {
    padding: 3px 0;
  }
</style>
