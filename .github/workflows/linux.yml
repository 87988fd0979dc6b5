name: Linux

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
    runs-on: ubuntu-latest
    timeout-minutes: 60
    # The scripts install Debian's packages. Swift's chroot mounts folders, which needs the privilege.
    container:
      image: node:20-bookworm
      options: --init --privileged --shm-size=2g
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none

      # The package test clones the checkout, which belongs to another user than the container's.
      - run: git config --global --add safe.directory '*'

      - run: bash .ci/run

      - name: Upload the report
        if: ${{ failure() }}
        uses: actions/upload-artifact@v4
        with:
          name: report
          path: .ridealong/report
          include-hidden-files: true
