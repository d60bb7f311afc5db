- id: precedent
  name: Check the Claude Code configuration
  description: Finds settings, rules, hooks and instruction files of the repository that Claude Code would ignore.
  entry: precedent check --repo
  language: rust
  pass_filenames: false
  files: (^|/)(\.claude/|\.mcp\.json$|(CLAUDE|AGENTS)[^/]*\.md$)
