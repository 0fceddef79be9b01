#!/usr/bin/env bash
# Builds the Gomocup entries for a 64-bit Windows TARGET: target/shisan-gomocup.zip, and
# target/shisan-gomocup-unlimited.zip for the league in which an engine has a whole machine.
# Usage: scripts/gomocup-zip.sh [TARGET]
set -euo pipefail
cd "$(dirname "$0")/.."

target=${1:-x86_64-pc-windows-gnu}
max_bytes=8000000

# Usage: entry ARCHIVE FEATURES
entry() {
    local archive=$1 bytes
    cargo build --release --locked --no-default-features --features "$2" --target "$target" --target-dir target

    # Managers choose the protocol by the "pbrain-", and the build by the "64".
    local engine=target/$target/pbrain-shisan64.exe
    cp "target/$target/release/pbrain-shisan.exe" "$engine"
    rm -f "$archive"
    zip -9 --quiet --junk-paths "$archive" "$engine" protocol.md LICENSE-MIT LICENSE-APACHE

    bytes=$(($(wc -c <"$archive")))
    if ((bytes > max_bytes)); then
        echo "error: $archive has $bytes bytes, and Gomocup allows $max_bytes" >&2
        exit 1
    fi
    echo "$archive: $bytes bytes"
}

entry target/shisan-gomocup-unlimited.zip unlimited
entry target/shisan-gomocup.zip ""
