<script lang="ts">
  import type { Look } from '../lib/labels';
  import Icon from './Icon.svelte';

  let { look, text }: { look: Look; text: string } = $props();
</script>

<span class="badge" data-tone={look.tone}><Icon name={look.icon} size={11} /><span class="clip">{text}</span></span>

<style>
  .badge {
    --stroke: 2;
    display: inline-flex;
    flex: none;
    align-items: center;
    gap: 3px;
    max-width: 100%;
    padding: 1px 8px 1px 6px;
    border-radius: 10px;
    background: var(--tone-ground);
    color: var(--tone);
    font-size: 11px;
    font-weight: 600;
    vertical-align: middle;
  }
</style>
