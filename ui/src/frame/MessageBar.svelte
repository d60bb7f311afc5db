<script lang="ts">
  import { TONE_ICONS } from '../lib/labels';
  import { messages } from '../lib/messages.svelte';
  import Icon from '../parts/Icon.svelte';
  import Sentence from '../parts/Sentence.svelte';

  const message = $derived(messages.current);
</script>

<!-- The region is always there, or a screen reader would not announce its first message. -->
<div class="region" role="status">
  {#if message}
    <div class="message inline" data-tone={message.tone}>
      <span class="toned"><Icon name={TONE_ICONS[message.tone]} /></span>
      <p class="grow"><Sentence text={message.text} /></p>
      {#if message.action}<button class="button small" onclick={message.action.run}>{message.action.label}</button>{/if}
      <button class="icon-button" aria-label="Dismiss" onclick={() => (messages.current = undefined)}>
        <Icon name="cross" />
      </button>
    </div>
  {/if}
</div>

<style>
  .region {
    position: absolute;
    inset: auto calc(var(--inspector) + 16px) 58px 16px;
    z-index: 20;
    display: flex;
    justify-content: center;
    pointer-events: none;
  }
  .message {
    padding: 8px 8px 8px 12px;
    border: 1px solid var(--line-strong);
    border-radius: 10px;
    background: var(--raised);
    box-shadow: var(--shadow);
    pointer-events: auto;
  }
  span {
    flex: none;
  }
</style>
