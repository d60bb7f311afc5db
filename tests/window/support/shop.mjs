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
