name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  checks:
    name: Linters, tests and the browser on Linux
    runs-on: ubuntu-latest
    # .ci/run installs Debian's Chromium.
    container: node:20-bookworm
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@1.95
        with:
          components: clippy, rustfmt
      - run: .ci/run

  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@stable
      - run: cargo test --locked

  binaries:
    if: startsWith(github.ref, 'refs/tags/')
    strategy:
      matrix:
        include:
          # The oldest runner, so that the binaries need no recent glibc.
          - { os: ubuntu-22.04, name: linux-x86_64 }
          - { os: macos-latest, name: macos-arm64 }
          - { os: windows-latest, name: windows-x86_64 }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@stable
      - name: Build and pack
        env:
          ARCHIVE: shisan-${{ matrix.name }}
        run: |
          cargo install --locked --path . --root stage
          cp README.md protocol.md LICENSE-* stage/bin
          mkdir dist
          cd stage/bin
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "../../dist/$ARCHIVE.zip" ./*
          else
            tar -czf "../../dist/$ARCHIVE.tar.gz" ./*
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist/*

  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      # maturin packs the licences that lie beside pyproject.toml.
      - run: cp LICENSE-* bindings/python
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out dist --manifest-path bindings/python/Cargo.toml
      - run: pip install dist/*.whl pettingzoo pytest && pytest bindings/python
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.os }}
          path: dist/*.whl

  gomocup:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@stable
        with:
          targets: x86_64-pc-windows-gnu
      - run: sudo apt-get update && sudo apt-get install -y gcc-mingw-w64-x86-64
      - run: scripts/gomocup-zip.sh
      - uses: actions/upload-artifact@v4
        with:
          name: gomocup
          path: target/shisan-gomocup.zip

  gomocup-runs:
    needs: gomocup
    runs-on: windows-latest
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: gomocup
      - run: 7z x shisan-gomocup.zip
      - run: printf 'START 15\nTURN 7,7\n' | ./pbrain-shisan64.exe | grep -E '^[0-9]+,[0-9]+'

  release:
    needs: [checks, tests, binaries, wheels, gomocup-runs]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Attach the binaries to the tag's release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" dist/* --clobber
