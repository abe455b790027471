# .github/workflows/tests.yml
name: Tests

# GitHub never gives main a cache that a pull_request run has saved. Don't change that event.
on:
  pull_request:
  push:
    branches: [main]
    tags: ["v*"]

permissions:
  contents: read

env:
  TSR_MODE: affected
  TSR_DIR: tsr-cache
  TSR_READ_ONLY: ${{ github.event_name != 'push' }}

jobs:
  test:
    if: github.ref_type != 'tag'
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
      - run: mvn --batch-mode verify
      - if: always() && hashFiles('target/tsr/summary.md') != ''
        run: cat target/tsr/summary.md >> "$GITHUB_STEP_SUMMARY"
      - if: always()
        uses: actions/upload-artifact@v7
        with:
          name: tsr-pages
          path: |
            target/tsr/run.html
            target/tsr/costs.html
          if-no-files-found: ignore
          overwrite: true
      # A failed build has learnt too: the next one runs its failures, and not what passed.
      - if: always() && github.event_name == 'push'
        uses: actions/cache/save@v6
        with:
          path: tsr-cache
          key: tsr-${{ github.run_id }}-${{ github.run_attempt }}

  release:
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v5
        with: { distribution: temurin, java-version: 21, cache: maven }
      - run: mvn --batch-mode verify -Dtsr.mode=full
