name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    # Debian has Chromium as a plain package, where Ubuntu has only a snap.
    # Node 20 is too old on purpose: the scripts bring their own, and the package's tests need an old one.
    container:
      image: node:20-bookworm
      # Tests kill process trees and wait until they are gone, which takes an init that reaps orphans.
      options: --init --shm-size=1g
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      # The runner's user owns the checkout, and the container's is root.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: bash .ci/run

  # Suites whose program is missing skip here.
  other:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: npm test
