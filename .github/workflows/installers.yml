# Builds the installers and keeps them with the run. It publishes nothing.
name: Installers

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: ./.github/actions/toolchain
      - run: scripts/package
      - name: Install the .deb
        if: runner.os == 'Linux'
        run: |
          sudo apt-get install -y ./target/packages/*.deb
          precedent --version
          precedent-desktop --version
      - uses: actions/upload-artifact@v4
        with:
          name: precedent-${{ runner.os }}-${{ runner.arch }}
          path: target/packages
          if-no-files-found: error
