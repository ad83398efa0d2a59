name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-26, target: aarch64-apple-darwin }
    env:
      JUDGE: target/${{ matrix.target }}/release/judge
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: rustup update stable && rustup default stable
      - name: Build against a C library that is older than the runner's
        if: runner.os == 'Linux'
        run: |
          python3 -m venv "$RUNNER_TEMP/zig" && . "$RUNNER_TEMP/zig/bin/activate"
          pip install ziglang cargo-zigbuild
          cargo zigbuild --release --locked --target ${{ matrix.target }}.2.28
      - if: runner.os == 'macOS'
        run: cargo build --release --locked --target ${{ matrix.target }}
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: test "$($JUDGE --version)" = "judge ${GITHUB_REF_NAME#v}"
      - name: Judge with the new binary
        run: $JUDGE stone-game/proof.rs
      - run: .github/package $JUDGE judge-${{ matrix.target }}
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: judge-${{ matrix.target }}.tar.gz
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: sha256sum judge-*.tar.gz > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes judge-*.tar.gz SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
