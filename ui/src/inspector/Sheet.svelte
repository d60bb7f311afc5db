<!-- @component The page that the inspector shows: a title, and sections that scroll. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  import { defused } from '../lib/text';
  import Sentence from '../parts/Sentence.svelte';

  interface Props {
    title: string;
    /** The title is a key, rule or file, and not a sentence. */
    isName?: boolean;
    description?: string | null;
    children: Snippet;
  }
  let { title, isName = false, description, children }: Props = $props();

  // For the benchmark of the start.
  requestAnimationFrame(() => performance.mark('sheet'));
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, and may hold nothing else to focus) -->
<article class="stack" tabindex="0" aria-label={title}>
  <div class="stack" style:--gap="3px">
    <h2 class={{ name: isName }}>
      {#if isName}{defused(title)}{:else}<Sentence text={title} />{/if}
    </h2>
    {#if description}<p class="muted"><Sentence text={description} /></p>{/if}
  </div>
  {@render children()}
</article>

<style>
  article {
    gap: 14px;
    padding: 0 16px;
    overflow: hidden var(--scrolls, auto);
    outline-offset: -2px;
    flex: 1;
  }
  /* Not padding, which would hold a sticky Apply off the edge. */
  article::before,
  article::after {
    content: '';
  }
  h2 {
    font-size: 15px;
    font-weight: 600;
    line-height: 1.4;
  }
  .name {
    font-family: var(--mono);
    font-size: 14.5px;
  }
</style>
