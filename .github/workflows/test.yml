name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 120
    steps:
      - name: Install git, so that the checkout is a repository
        run: apt-get update -qq && apt-get install -y -qq ca-certificates git
      - uses: actions/checkout@v5
      - run: tools/test
      - name: Run the report on the mock of Metal
        run: tools/metal_report build/bin/refract report.txt examples
        env:
          REFRACT_METAL_ROOT: build/test-bin/mock-mac
          REFRACT_METAL_CPU_CACHE: build/test-bin/metal-cpu-cache

  macos:
    runs-on: macos-15
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
      - name: Update the runner's list of Homebrew packages
        run: brew update
      - id: build
        run: tools/build
      - run: tools/test
      - name: Run the report on Metal, even if a test failed
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        run: tools/metal_report build/bin/refract report.txt
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        with:
          name: metal-report
          path: report.txt
