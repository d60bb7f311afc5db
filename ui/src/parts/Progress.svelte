<script lang="ts">
  import type { Job } from '../bindings';
  import { api } from '../lib/api';

  /** With no `share`, it is not known how far the job is. */
  let { job, text, share }: { job: Job; text: string; share?: number } = $props();
</script>

<div class="inline">
  <label class="labelled grow"><span role="status">{text}</span><progress value={share}></progress></label>
  <button class="button" onclick={() => api.cancel(job)}>Cancel</button>
</div>

<style>
  progress {
    width: 100%;
    accent-color: var(--button);
  }
</style>
