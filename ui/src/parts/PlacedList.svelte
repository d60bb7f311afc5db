<!-- @component Sentences, each with the place that it is about. -->
<script lang="ts" generics="T extends Place">
  import type { Place } from '../bindings';
  import Capped from './Capped.svelte';
  import PlaceLink from './PlaceLink.svelte';
  import Sentence from './Sentence.svelte';

  let { items, textOf }: { items: T[]; textOf: (item: T) => string } = $props();
</script>

<Capped {items} first={12}>
  {#snippet item(one)}
    <div class="card stack" style:gap="2px">
      <p><Sentence text={textOf(one)} /></p>
      <PlaceLink at={one} />
    </div>
  {/snippet}
</Capped>
