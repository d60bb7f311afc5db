<script lang="ts">
  import type { Savable } from '../../bindings';
  import { app } from '../../lib/app.svelte';
  import Popover from '../../parts/Popover.svelte';

  const GROUPS: Record<string, [string, Savable][]> = {
    'The policy, with its secrets': [
      ['managed-settings.json', { policy: 'json' }],
      ['macOS .plist', { policy: 'plist' }],
      ['macOS .mobileconfig', { policy: 'mobileconfig' }],
      ['Windows .reg', { policy: 'reg' }],
    ],
    'This report': [
      ['Web page', 'reportHtml'],
      ['Markdown', 'reportMarkdown'],
      ['JSON', 'reportJson'],
    ],
  };
</script>

<Popover label="Draft" align="right">
  {#snippet face()}Export{/snippet}
  {#snippet children(close)}
    {#each Object.entries(GROUPS) as [title, forms] (title)}
      <div class="stack" style:gap="0">
        <h2 class="caption">{title}</h2>
        {#each forms as [text, what] (text)}
          <button class="menu-item" onclick={() => (close(), app.saveAs(what))}>{text}</button>
        {/each}
      </div>
    {/each}
  {/snippet}
</Popover>
