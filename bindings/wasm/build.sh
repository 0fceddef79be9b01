#!/usr/bin/env bash
# Builds the module and its JavaScript into native/, and brings the licences for `npm pack`.
set -euo pipefail
cd "$(dirname "$0")/../.."

built=${CARGO_TARGET_DIR:-target}/wasm
scripts/with-wasm.sh cargo build --locked --release --package shisan-wasm --target wasm32-unknown-unknown --target-dir "$built"
cargo run --locked --quiet --package shisan-bind -- "$built/wasm32-unknown-unknown/release/shisan_wasm.wasm" bindings/wasm/native
cp LICENSE-* bindings/wasm
