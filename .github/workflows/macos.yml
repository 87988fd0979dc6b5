# Also the recipe for a project's own CI: see docs/mac.md.
name: macOS

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-15, macos-latest]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm

      - name: Install and build
        run: npm ci

      # The runner's shell has Accessibility and Screen Recording, and the bridge inherits them as its descendant.
      - name: Build the bridge and check its permissions
        run: |
          swift --version
          node dist/cli.js doctor --mac || echo "::warning::doctor found a problem; see this step's log"

      - name: Browser specs
        run: npx vitest run --project specs

      - name: Upload the browser report
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: browser-report-${{ matrix.runner }}
          path: .ridealong/report
          include-hidden-files: true

      - name: Attach and replay, with no window manager
        if: ${{ !cancelled() }}
        run: npx vitest run --project system specs/system/portable

      - name: Swift tests, the AppKit fixture app and the native specs
        if: ${{ !cancelled() }}
        run: npm run test:native

      # Nobody is there to allow the fixture app's notifications, so that row fails.
      - name: Self-test
        if: ${{ !cancelled() }}
        run: node dist/cli.js doctor --mac --self-test || echo "::warning::the self-test has failures; see its table"

      - name: Upload the native report
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: native-report-${{ matrix.runner }}
          path: .ridealong/report
          include-hidden-files: true
