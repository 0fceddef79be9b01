#!/usr/bin/env bash
# Runs a command in which Cargo builds the standard library from source, for a target that
# rustup cannot add. LIBRARY is the `library` folder of this compiler's rust-src.
# Usage: scripts/with-std-source.sh LIBRARY COMMAND...
set -euo pipefail

if (($# < 2)) || [[ ! -d $1/std ]]; then
    echo "usage: $0 LIBRARY COMMAND..., where LIBRARY holds the source of std" >&2
    exit 2
fi
library=$(cd "$1" && pwd)
shift
RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std,panic_unwind __CARGO_TESTS_ONLY_SRC_ROOT=$library exec "$@"
