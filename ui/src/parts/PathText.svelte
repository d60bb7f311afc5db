<!-- @component A path on one line. If it is too long it loses its start, since the end tells more. -->
<script lang="ts">
  import { defused } from '../lib/text';

  let { path }: { path: string } = $props();
</script>

<span class="clip" title={path}><bdi dir="ltr">{defused(path)}</bdi></span>

<style>
  span {
    display: block;
    direction: rtl;
    text-align: left;
  }
</style>
