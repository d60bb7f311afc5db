// The peer of `precedent preview --projects`: one warm process that resolves each project once.
import { readdirSync } from 'node:fs';
import { resolveSettings } from '@anthropic-ai/claude-agent-sdk';

const root = process.argv[2];
const projects = readdirSync(root).map((name) => `${root}/${name}`);
await resolveSettings({ cwd: projects[0] });
const start = performance.now();
for (const cwd of projects) await resolveSettings({ cwd });
console.log(JSON.stringify({ projects: projects.length, ms: performance.now() - start }));
