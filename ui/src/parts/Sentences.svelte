<script lang="ts">
  import Capped from './Capped.svelte';
  import Sentence from './Sentence.svelte';

  let { texts }: { texts: string[] } = $props();
</script>

<Capped items={texts} first={6}>
  {#snippet item(text)}<p class="muted"><Sentence {text} /></p>{/snippet}
</Capped>
