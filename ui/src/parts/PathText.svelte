<!-- @component A path on one line. If it is too long its folders are cut first, since its last name tells more. -->
<script lang="ts">
  import { defused } from '../lib/text';

  let { path }: { path: string } = $props();

  const [, folders, name] = $derived(/^(.*?)([/\\]?[^/\\]*)$/s.exec(defused(path)) ?? []);
</script>

<span class="path" title={path}>
  <span class="for-readers">{folders}{name}</span>
  {#if folders}<span class="folders clip" aria-hidden="true" style:--length="{folders.length}ch" data-text={folders}
    ></span>{/if}
  <span class="clip" aria-hidden="true" data-text={name}></span>
</span>

<style>
  .path {
    position: relative;
    display: flex;
  }
  /* Drawn as generated text, so that a reader or a search meets the path once and whole. */
  .clip::before {
    content: attr(data-text);
  }
  .folders {
    flex-shrink: 100000;
    /* Room for the ellipsis. */
    min-width: min(1.4em, var(--length));
  }
</style>
