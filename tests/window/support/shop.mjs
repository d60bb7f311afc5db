// A believable project, with one of most things that go wrong.

export const SECRET = 'sk-ant-api03-plantedSecret0123456789';

export const instructionFiles = (value, id = 'cc-plugin-agents-md@builtin') => ({
  pluginConfigs: { [id]: { options: { instructionFiles: value } } },
});

export const SHOP = {
  'managed/managed-settings.json': {
    availableModels: ['sonnet', 'opus'],
    permissions: { deny: ['Bash(curl *)', 'Read(~/.ssh/**)'] },
    env: { OTEL_METRICS_EXPORTER: 'otlp' },
  },
  '~/.claude/settings.json': {
    model: 'opus',
    effortLevel: 'high',
    autoMemoryEnabled: true,
    language: '한국어',
    permissions: { allow: ['Bash(git status)', 'Bash(git diff *)', 'WebSearch'] },
    env: { ANTHROPIC_API_KEY: SECRET },
    allowManagedHooksOnly: true,
    cleanupPeriodDays: 60,
  },
  '.claude/settings.json': {
    model: 'sonnet',
    permissions: {
      allow: ['Bash(npm test *)', 'Bash(npm run lint)', 'Edit(src/**)'],
      ask: ['Bash(git push *)'],
      deny: ['Read(./.env)'],
    },
    env: { NODE_ENV: 'development' },
    ...instructionFiles('claude-md-and-agents-md'),
  },
  '.claude/settings.local.json': { autoMemoryEnabled: false, env: { NODE_ENV: 'test' }, outputStlye: 'Explanatory' },
  'CLAUDE.md': '# Shop API\n\nRun `npm test` before each commit.\n',
  'AGENTS.md': `# Conventions\n\n${'Prices are integers, in cents. Every handler validates its input.\n'.repeat(38)}`,
};

export const agentFile = (name, description, more = '') =>
  `---\nname: ${name}\ndescription: ${description}\n${more}---\nYou are careful and brief.\n`;

export const hook = (command, matcher) => ({ matcher, hooks: [{ type: 'command', command }] });

/** The shop, with something for every view. */
export const FULL_SHOP = {
  ...SHOP,
  '.claude/settings.json': {
    permissions: {
      allow: ['Bash(npm test *)', 'Bash(git push *)', 'Edit(src/**)'],
      ask: ['Bash(git push *)'],
      deny: ['Read(./.env)', 'Write(./migrations/**)'],
    },
    hooks: { PostToolUse: [hook('npx prettier --write .', 'Edit|Write')], PreToolUse: [hook('echo checked', 'bash')] },
  },
  '.claude/settings.local.json': { env: { ANTHROPIC_API_KEY: `${SECRET}-stale` } },
  '.mcp.json': {
    mcpServers: { postgres: { command: 'npx', args: ['pg-mcp', 'postgres://app:plantedSecret@db/shop'] } },
  },
  'CLAUDE.md': '# Shop API\n\nSee @docs/배포.md before a release.\n',
  'docs/배포.md': '배포 전에 모든 테스트를 실행한다.\n'.repeat(12),
  '~/.claude/CLAUDE.md': 'Answer briefly.\n'.repeat(20),
  '.claude/rules/sql.md': '---\npaths: ["db/**/*.sql"]\n---\nNever drop a column.\n',
  'web/CLAUDE.md': 'Components are small.\n',
  'AGENTS.override.md': 'Use the staging database.\n',
  '.claude/agents/reviewer.md': agentFile('reviewer', 'Reviews a change before it is merged', 'tools: Read, Grep\n'),
  '~/.claude/agents/reviewer.md': agentFile('reviewer', 'Reviews code'),
  '.claude/agents/tester.md': '---\nname: tester\n---\nRun the tests.\n',
  '.claude/skills/deploy/SKILL.md': agentFile('deploy', 'Deploys to staging'),
};

export const DRAFT = '~/policy/q1-policy.json';

/** Three projects, and a draft that has a misspelt key and switches their deny rules off. */
export const FLEET = {
  [DRAFT]: { allowManagedPermissionRulesOnly: true, permissions: { denny: ['Bash(curl *)'] }, model: 'sonnet' },
  '.claude/settings.json': { permissions: { deny: ['Read(./.env)'], allow: ['Bash(npm test *)'] } },
  '~/code/infra/.claude/settings.json': { permissions: { deny: ['Bash(terraform apply *)', 'Read(./.env)'] } },
  '~/code/blog/.claude/settings.json': { permissions: { allow: ['WebSearch'] } },
};
