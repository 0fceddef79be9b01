#!/usr/bin/env bash
# Runs a command with a Rust that can build WebAssembly: the installed one if it has the target or
# rustup can add it, or else conda-forge's, which micromamba puts in target/.
# Usage: scripts/with-wasm.sh COMMAND...
set -euo pipefail

target=wasm32-unknown-unknown
own=$(cd "$(dirname "$0")/.." && pwd)/target/wasm-rust
has_target() { [[ -d $(rustc --print target-libdir --target $target) ]]; }

if ! has_target; then
    if [[ ! -d $own/lib/rustlib/$target ]] && ! rustup target add $target >&2; then
        if ! command -v micromamba >/dev/null; then
            echo "error: this needs Rust's $target target; \`rustup target add $target\` adds it" >&2
            exit 1
        fi
        micromamba create --yes --quiet --prefix "$own" --channel conda-forge rust=1.96.0 rust-std-$target=1.96.0 >&2
    fi
    has_target || PATH=$own/bin:$PATH
fi
exec "$@"
