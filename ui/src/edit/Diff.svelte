<script lang="ts">
  import type { FileDiff } from '../bindings';
  import { defused } from '../lib/text';
  import Capped from '../parts/Capped.svelte';

  let { diff }: { diff: FileDiff } = $props();

  const TAGS = { '+': 'ins', '-': 'del', ' ': 'span' };
  const lines = $derived(
    diff.hunks.flatMap((hunk, number) =>
      hunk.map((line, index) => ({ ...line, isAfterGap: number > 0 && index === 0 })),
    ),
  );
</script>

<figure class="diff">
  <figcaption class="inline">
    <span class="mono grow">{defused(diff.label)}</span><span class="action">{diff.action}</span>
  </figcaption>
  <Capped items={lines} first={40}>
    {#snippet item({ sign, line, text, isAfterGap })}
      <svelte:element this={TAGS[sign]} class={['line mono', { gap: isAfterGap }]}>
        <span class="number" aria-hidden="true">{line}</span><span>{sign}</span><span>{defused(text)}</span>
      </svelte:element>
    {/snippet}
  </Capped>
</figure>

<style>
  figure {
    --inset: 8px;
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: 7px;
  }
  figcaption {
    padding: 4px 8px;
    border-bottom: 1px solid var(--line);
    background: var(--panel);
    color: var(--muted);
  }
  figcaption span {
    font-size: 11px;
  }
  .action {
    flex: none;
  }
  .line {
    display: grid;
    grid-template-columns: minmax(3.5ch, auto) 1.5ch 1fr;
    padding-right: 6px;
    font-size: 11px;
    line-height: 17px;
    text-decoration: none;
    white-space: pre-wrap;
    tab-size: 2;
  }
  .number {
    padding-right: 5px;
    color: var(--muted);
    text-align: right;
    white-space: nowrap;
  }
  ins.line {
    background: var(--good-ground);
  }
  del.line {
    background: var(--error-ground);
  }
  .gap {
    border-top: 1px dashed var(--line-strong);
  }
</style>
