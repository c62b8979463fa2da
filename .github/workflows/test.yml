name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    # The scripts install Debian's packages. Ubuntu's Chromium is a snap.
    container:
      image: rust:1.95-bookworm
      # The judge's tests leave orphans to reap, and Chromium needs shared memory.
      options: --init --shm-size 2g
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      # Debian's Node.js is too old for the page's tests.
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: .ci/run

  others:
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-latest, windows-latest]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: .ci/portable
