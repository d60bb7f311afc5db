<script lang="ts" generics="T">
  interface Props {
    label: string;
    options: { value: T; text: string }[];
    value: T;
  }
  let { label, options, value = $bindable() }: Props = $props();

  const id = $props.id();
</script>

<div class="labelled">
  <label for={id}>{label}</label>
  <select {id} class="field" bind:value>
    {#each options as option, index (index)}
      <option value={option.value}>{option.text}</option>
    {/each}
  </select>
</div>
