# Holds Precedent to the newest Claude Code on npm. A failed run lists what changed; see docs/maintaining.md.
name: Upkeep

on:
  schedule:
    - cron: "17 5 * * 1,4"
  workflow_dispatch:
    inputs:
      release:
        description: The release to try, if not the newest
        required: false

permissions:
  contents: read

concurrency: upkeep

jobs:
  survey:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    defaults:
      run:
        # Naming the shell turns on pipefail, without which `tee` would hide a failure.
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Install the sandbox
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends bubblewrap
          # Ubuntu lets only listed programs make user namespaces.
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Build the command
        run: |
          rustup toolchain install stable --profile minimal
          cargo +stable build --locked
      - name: Choose the release
        id: chosen
        env:
          RELEASE: ${{ inputs.release }}
        run: echo "release=${RELEASE:-$(npm view @anthropic-ai/claude-code-linux-x64 version)}" >>"$GITHUB_OUTPUT"
      - name: Survey it
        env:
          RELEASE: ${{ steps.chosen.outputs.release }}
        run: tests/reference/upkeep survey "$RELEASE" --record | tee -a "$GITHUB_STEP_SUMMARY"
      - name: Run `precedent verify` on it
        if: ${{ !cancelled() && steps.chosen.outcome == 'success' }}
        env:
          RELEASE: ${{ steps.chosen.outputs.release }}
        run: |
          printf '\n## precedent verify\n\n' >>"$GITHUB_STEP_SUMMARY"
          tests/reference/upkeep verify --release "$RELEASE" tests/cases/{mixed,reports}.json |
            sed 's/^/- /' | tee -a "$GITHUB_STEP_SUMMARY"
      - name: Make a patch of the new recordings
        if: ${{ !cancelled() }}
        run: git diff >"$RUNNER_TEMP/recordings.patch"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: recordings
          path: ${{ runner.temp }}/recordings.patch
