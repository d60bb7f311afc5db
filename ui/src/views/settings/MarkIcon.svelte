<script lang="ts">
  import type { Mark } from '../../bindings';
  import { type Look, STATUS_LOOKS } from '../../lib/labels';
  import Icon from '../../parts/Icon.svelte';

  let { mark }: { mark: Mark } = $props();

  const LOOKS: Record<Mark, Look> = {
    wins: STATUS_LOOKS.effective,
    adds: { tone: 'good', icon: 'plus' },
    overridden: STATUS_LOOKS.overridden,
    ignored: STATUS_LOOKS.ignored,
    unknown: STATUS_LOOKS.unknown,
  };
</script>

<span class="toned" data-tone={LOOKS[mark].tone} style:--stroke={mark === 'overridden' ? 1.4 : 2}>
  <Icon name={LOOKS[mark].icon} size={15} />
</span>
