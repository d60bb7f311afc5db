<!-- @component Fills a pane that has nothing to list, and says why. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  import type { Tone } from '../bindings';
  import Icon from './Icon.svelte';
  import type { IconName } from './icons';

  interface Props {
    icon: IconName;
    title: string;
    tone?: Tone;
    children?: Snippet;
  }
  let { icon, title, tone = 'neutral', children }: Props = $props();
</script>

<div class="empty stack" data-tone={tone}>
  <span class="disc"><Icon name={icon} size={24} /></span>
  <h2>{title}</h2>
  {@render children?.()}
</div>

<style>
  .empty {
    --gap: 10px;
    --stroke: 1.2;
    align-items: center;
    max-width: 430px;
    margin: auto;
    padding: 24px 24px 56px;
    text-align: center;
  }
  .empty > :global(p) {
    color: var(--muted);
  }
  .disc {
    padding: 12px;
    border-radius: 50%;
    background: var(--tone-ground);
    color: var(--tone);
  }
  h2 {
    font-size: 15px;
    font-weight: 600;
  }
</style>
