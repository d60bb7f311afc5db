// The peer of `precedent show`: the least that a Node program does to learn the settings in effect.
import { resolveSettings } from '@anthropic-ai/claude-agent-sdk';

console.log(JSON.stringify(await resolveSettings({ cwd: process.cwd() })));
