<!-- @component A key's editor inside its explanation. -->
<script lang="ts">
  import type { Subject } from '../bindings';
  import { api } from '../lib/api';
  import { Query } from '../lib/query.svelte';
  import { isOnDraft } from '../lib/shared';
  import KeyEditor from './KeyEditor.svelte';

  let { subject, onclose }: { subject: Subject; onclose: () => void } = $props();

  const onDraft = isOnDraft();
  const name = new Query(() => api.keyToEdit(subject, onDraft));
</script>

<div class="card stack" role="group" aria-label="Editor" tabindex="-1" {@attach (card) => card.focus()}>
  {#if name.value}<KeyEditor key={name.value} {onclose} />{/if}
</div>

<style>
  div {
    min-height: 180px;
    outline: 0;
  }
</style>
