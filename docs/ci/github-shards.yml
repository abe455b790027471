# .github/workflows/tests.yml
name: Tests

# GitHub never gives main a cache that a pull_request run has saved. Don't change that event.
on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

env:
  TSR_MODE: affected
  TSR_DIR: tsr-cache
  TSR_PLAN: tsr-plan.json
  TSR_READ_ONLY: ${{ github.event_name != 'push' }}

jobs:
  plan:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v5
        with: { distribution: temurin, java-version: 21, cache: maven }
      - uses: actions/cache/restore@v6
        with:
          path: tsr-cache
          key: tsr-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: tsr-
      - run: mvn --batch-mode tsr:plan -Dtsr.shards=4
      - uses: actions/upload-artifact@v7
        with: { name: plan, path: tsr-plan.json, overwrite: true }

  test:
    needs: plan
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v5
        with: { distribution: temurin, java-version: 21, cache: maven }
      - uses: actions/cache/restore@v6
        with:
          path: tsr-cache
          key: tsr-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: tsr-
      - uses: actions/download-artifact@v8
        with: { name: plan }
      - run: mvn --batch-mode test -Dtsr.shard=${{ matrix.shard }}/4
      - if: always() && github.event_name == 'push'
        uses: actions/upload-artifact@v7
        with:
          name: ledger-${{ matrix.shard }}
          path: tsr-cache
          overwrite: true
          retention-days: 1

  # Copying the nodes' folders together merges their ledgers.
  gather:
    if: always() && github.event_name == 'push'
    needs: test
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v8
        with: { pattern: ledger-*, merge-multiple: true, path: tsr-cache }
      - uses: actions/cache/save@v6
        with:
          path: tsr-cache
          key: tsr-${{ github.run_id }}-${{ github.run_attempt }}
