<script lang="ts">
  import type { Snippet } from 'svelte';

  import type { Tone } from '../bindings';
  import { TONE_ICONS } from '../lib/labels';
  import Icon from './Icon.svelte';

  let { tone, role, children }: { tone: Tone; role?: 'alert' | 'status'; children: Snippet } = $props();
</script>

<div class="callout" data-tone={tone} {role}>
  <span class="toned"><Icon name={TONE_ICONS[tone]} /></span>
  <div class="stack grow">{@render children()}</div>
</div>

<style>
  .callout {
    display: flex;
    gap: 9px;
    padding: 10px 12px;
    border-radius: 8px;
    background: var(--tone-ground);
  }
  .toned {
    flex: none;
    padding-top: 2px;
  }
  .stack {
    --gap: 4px;
  }
</style>
