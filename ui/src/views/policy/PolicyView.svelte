<script lang="ts">
  import { api } from '../../lib/api';
  import { Query } from '../../lib/query.svelte';
  import { workOnDraft } from '../../lib/shared';
  import Loaded from '../../parts/Loaded.svelte';
  import DeskPanes from './DeskPanes.svelte';
  import Welcome from './Welcome.svelte';

  workOnDraft();
  const query = new Query(api.desk);
</script>

<Loaded {query}>
  {#snippet children(desk)}{#if desk}<DeskPanes {desk} />{:else}<Welcome />{/if}{/snippet}
</Loaded>
