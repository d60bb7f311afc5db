<!-- @component A key's editor as a whole sheet of the inspector. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  import Sheet from '../inspector/Sheet.svelte';
  import KeyEditor from './KeyEditor.svelte';

  let { key, children }: { key: string; children?: Snippet } = $props();
</script>

{#key key}
  <Sheet title={key} isName>
    {@render children?.()}
    <div class="stack"><KeyEditor {key} /></div>
  </Sheet>
{/key}
