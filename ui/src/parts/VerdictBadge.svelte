<script lang="ts">
  import type { Verdict } from '../bindings';
  import { STATUS_LOOKS } from '../lib/labels';
  import Badge from './Badge.svelte';

  let { verdict }: { verdict: Verdict } = $props();
</script>

<Badge look={STATUS_LOOKS[verdict.status]} text={verdict.tag} />
