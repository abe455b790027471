# .github/workflows/tests.yml
name: Tests

on:
  pull_request:
  push:
    tags: ["v*"]
  schedule:
    - cron: "30 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

env:
  TSR_DIR: tsr-cache

jobs:
  test:
    if: github.ref_type != 'tag'
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      TSR_SHARD: ${{ matrix.shard }}/4
      TSR_MODE: ${{ github.event_name == 'pull_request' && 'trim' || 'record' }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: { distribution: temurin, java-version: 21, cache: maven }
      - if: github.event_name == 'pull_request'
        uses: actions/cache/restore@v4
        with:
          path: tsr-cache
          key: tsr-${{ github.run_id }}
          restore-keys: tsr-
      - run: mvn --batch-mode test
      - if: github.event_name != 'pull_request'
        uses: actions/upload-artifact@v4
        with:
          name: recording-${{ matrix.shard }}
          path: tsr-cache

  choose:
    if: github.event_name != 'pull_request'
    needs: test
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: { distribution: temurin, java-version: 21, cache: maven }
      - uses: actions/cache@v4
        with:
          path: tsr-cache
          key: tsr-${{ github.run_id }}
          restore-keys: tsr-
      - uses: actions/download-artifact@v4
        with: { pattern: recording-*, merge-multiple: true, path: tsr-cache }
      - run: mvn --batch-mode tsr:select
      - run: mvn --batch-mode tsr:verify

  release:
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: { distribution: temurin, java-version: 21, cache: maven }
      - run: mvn --batch-mode verify -Dtsr.mode=full
