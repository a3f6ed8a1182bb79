name: Test

on:
  push:
    branches: [main]
    tags: ['v*']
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
      - name: Make the packages
        run: |
          tools/setup dpkg-dev file
          cpack --config build/CPackConfig.cmake -B build/packages
      - uses: actions/upload-artifact@v4
        with:
          name: packages-linux
          path: build/packages/refract*

  # Ubuntu 24.04 has no Clang 22, so this is also the test of a build without it.
  ubuntu:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
      - run: tools/demo
      - run: tools/test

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
      - run: cpack --config build/CPackConfig.cmake -B build/packages
      - uses: actions/upload-artifact@v4
        with:
          name: packages-macos
          path: build/packages/refract*

  windows-msys2:
    runs-on: windows-2025
    timeout-minutes: 120
    defaults:
      run:
        shell: msys2 {0}
    steps:
      - uses: actions/checkout@v5
      - uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          update: true
      - run: tools/test

  # With no library installed, this is also the test of fetching all of them.
  windows-msvc:
    runs-on: windows-2025
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
      - run: cmake -B build
      - run: cmake --build build --config Release --parallel 4
      - run: ctest --test-dir build -C Release --output-on-failure
      - run: cpack --config build/CPackConfig.cmake -C Release -B build/packages
      - uses: actions/upload-artifact@v4
        with:
          name: packages-windows
          path: build/packages/refract*

  bindings:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 120
    steps:
      - name: Install what the actions need
        run: apt-get update -qq && apt-get install -y -qq bzip2 ca-certificates git
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: tools/build
      - run: .ci/ports python wasm
      - run: mkdir packages && cp build-python/packages/* build-wasm/packages/* packages
      - uses: actions/upload-artifact@v4
        with:
          name: packages-bindings
          path: packages

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [linux, ubuntu, macos, windows-msys2, windows-msvc, bindings]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: packages-*
          merge-multiple: true
          path: packages
      - name: Attach the packages to the tag's release, which starts as a draft
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --draft --notes ''
          gh release upload "$GITHUB_REF_NAME" packages/* --clobber
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
