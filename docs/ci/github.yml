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
  nightly:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: { distribution: temurin, java-version: 21, cache: maven }
      # Restores last night's selection, and saves tonight's under a new key.
      - uses: actions/cache@v4
        with:
          path: tsr-cache
          key: tsr-${{ github.run_id }}
          restore-keys: tsr-
      - run: mvn --batch-mode test -Dtsr.mode=record
      - run: mvn --batch-mode tsr:select
      - run: mvn --batch-mode tsr:verify

  pull-request:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: { distribution: temurin, java-version: 21, cache: maven }
      - uses: actions/cache/restore@v4
        with:
          path: tsr-cache
          key: tsr-${{ github.run_id }}
          restore-keys: tsr-
      - run: mvn --batch-mode verify

  release:
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: { distribution: temurin, java-version: 21, cache: maven }
      - run: mvn --batch-mode verify -Dtsr.mode=full
