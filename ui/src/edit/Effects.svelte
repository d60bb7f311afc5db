<script lang="ts">
  import type { Direction, Effect } from '../bindings';
  import Badge from '../parts/Badge.svelte';
  import Capped from '../parts/Capped.svelte';
  import Icon from '../parts/Icon.svelte';
  import type { IconName } from '../parts/icons';
  import Sentence from '../parts/Sentence.svelte';

  let { effects, first = 6 }: { effects: Effect[]; first?: number } = $props();

  const ICONS: Record<Direction, IconName> = { starts: 'plus', stops: 'minus', changes: 'arrow' };
  // What lets Claude do more must not hide behind "Show more".
  const ordered = $derived([...effects].sort((a, b) => Number(b.widens) - Number(a.widens)));
</script>

<div class="effects stack" role="group" aria-label="Effects">
  <Capped items={ordered} {first}>
    {#snippet item(effect)}
      <div class="effect">
        <span><Icon name={ICONS[effect.direction]} size={13} /></span>
        <p>
          <Sentence text={effect.text} />
          {#if effect.widens}<Badge look={{ tone: 'warning', icon: 'warning' }} text="allows more" />{/if}
        </p>
      </div>
    {/snippet}
  </Capped>
</div>

<style>
  .effects {
    gap: 3px;
  }
  .effect {
    display: flex;
    gap: 6px;
  }
  span {
    --stroke: 2;
    flex: none;
    padding-top: 3px;
    color: var(--accent);
  }
</style>
