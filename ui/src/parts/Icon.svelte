<script lang="ts">
  import { ICONS, type IconName } from './icons';

  let { name, size = 16 }: { name: IconName; size?: number } = $props();
</script>

<svg viewBox="0 0 16 16" width={size} height={size} fill={name === 'dot' ? 'currentColor' : 'none'} aria-hidden="true">
  <path d={ICONS[name]} />
</svg>

<style>
  svg {
    display: block;
    flex: none;
    stroke: currentColor;
    stroke-width: var(--stroke, 1.5);
    stroke-linecap: round;
    stroke-linejoin: round;
  }
</style>
