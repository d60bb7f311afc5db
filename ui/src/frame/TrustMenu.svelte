<script lang="ts">
  import type { Frame } from '../bindings';
  import { app } from '../lib/app.svelte';
  import { TRUST_NAMES } from '../lib/labels';
  import Icon from '../parts/Icon.svelte';
  import Popover from '../parts/Popover.svelte';

  let { frame }: { frame: Frame } = $props();

  const isTrusted = $derived(frame.overview.trust === 'trusted');
</script>

<Popover label="Trust" align="right">
  {#snippet face()}
    <span class="toned" data-tone={frame.assumeTrust ? 'neutral' : isTrusted ? 'good' : 'warning'}>
      <Icon name="shield" />
    </span>
    {frame.assumeTrust ? 'Trust assumed' : TRUST_NAMES[frame.overview.trust]}
  {/snippet}
  <label class="inline">
    <input
      type="checkbox"
      role="switch"
      bind:checked={() => frame.assumeTrust, (assumeTrust) => app.changeLaunch({ assumeTrust })}
    />
    Assume trusted
  </label>
  <p class="muted">Shows this folder as it is once Claude Code’s trust dialog has been accepted. Nothing is written.</p>
</Popover>
