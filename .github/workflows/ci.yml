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
    name: Every check, on Linux
    runs-on: ubuntu-latest
    # The scripts install Debian's browsers.
    container: &debian node:24-bookworm
    steps:
      - uses: actions/checkout@v5
      - &rust
        uses: dtolnay/rust-toolchain@1.95
        with:
          components: clippy, rustfmt
          targets: wasm32-unknown-unknown
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
        env: &home
          # Firefox refuses a home that another user owns.
          HOME: /root
          CARGO_HOME: /github/home/.cargo
          RUSTUP_HOME: /github/home/.rustup
      - run: npm pack
        working-directory: bindings/wasm
      - uses: actions/upload-artifact@v6
        with:
          name: release-npm
          path: bindings/wasm/*.tgz
      - uses: actions/upload-artifact@v6
        with:
          name: site
          path: target/site

  # .ci/run has time for only a part of the browser tests in these.
  browsers:
    strategy:
      fail-fast: false
      matrix:
        where: [chromium site, firefox server, firefox site]
    runs-on: ubuntu-latest
    container: *debian
    steps:
      - uses: actions/checkout@v5
      - *rust
      - run: .ci/browsers chromium firefox-esr && cargo build --locked && scripts/site
      - run: .ci/page ${{ matrix.where }} all
        env: *home

  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@stable
      - run: cargo test --locked

  binaries:
    if: startsWith(github.ref, 'refs/tags/')
    strategy:
      matrix:
        include:
          # An older system than the runner's, so that the binaries need no recent glibc.
          - { os: ubuntu-latest, name: linux-x86_64, container: "buildpack-deps:bookworm" }
          - { os: macos-latest, name: macos-arm64 }
          - { os: windows-latest, name: windows-x86_64 }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v5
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
      - uses: actions/upload-artifact@v6
        with:
          name: release-${{ matrix.name }}
          path: dist/*

  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      # maturin packs the licences that lie beside pyproject.toml.
      - run: cp LICENSE-* bindings/python
      - uses: PyO3/maturin-action@v1
        with:
          # On Linux it builds in a container with an old glibc, so that the wheel installs anywhere.
          manylinux: auto
          args: --release --locked --out dist --manifest-path bindings/python/Cargo.toml
      - run: pip install dist/*.whl pettingzoo pytest && pytest bindings/python --ignore bindings/python/tests/test_cluster.py
      - uses: actions/upload-artifact@v6
        with:
          name: release-wheel-${{ matrix.os }}
          path: dist/*.whl

  gomocup:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@stable
        with:
          targets: x86_64-pc-windows-gnu
      - run: sudo apt-get update && sudo apt-get install -y gcc-mingw-w64-x86-64
      - run: scripts/gomocup-zip.sh
      - uses: actions/upload-artifact@v6
        with:
          name: release-gomocup
          path: target/shisan-gomocup*.zip

  gomocup-runs:
    needs: gomocup
    runs-on: windows-latest
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: release-gomocup
      - run: 7z x shisan-gomocup.zip
      - run: printf 'START 15\nTURN 7,7\n' | ./pbrain-shisan64.exe | grep -E '^[0-9]+,[0-9]+'

  release:
    needs: [checks, browsers, tests, binaries, wheels, gomocup-runs]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: release-*
          path: dist
          merge-multiple: true
      - name: Attach the binaries to the tag's release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" dist/* --clobber

  pages:
    needs: release
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: site
          path: site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deployment
        uses: actions/deploy-pages@v5
