#!/usr/bin/env bash
# Formats the C and builds runtime.wasm, which is committed so that installing needs no compiler.
# With --check, it fails instead if either would change. Run it as: uv run --group native PATH/build.sh
set -euo pipefail
cd "$(dirname "$0")"

built=$(mktemp -d)
trap 'rm -rf "$built"' EXIT
if [ "${1:-}" = --check ]; then clang-format --dry-run --Werror ./*.[ch]; else clang-format -i ./*.[ch]; fi

# One translation unit, so that the parts can be inlined into one another.
printf '#include "%s"\n' ./*.c >"$built/runtime.c"
python -m ziglang cc -target wasm32-freestanding -mcpu=generic+bulk_memory+simd128 -std=c11 -O2 -g0 -I. \
  -Wall -Wextra -Werror -nostdlib -fno-builtin -fno-vectorize -fno-slp-vectorize -fno-strict-aliasing -fwrapv \
  -Wl,--no-entry,--import-memory,--import-table,--export=__stack_pointer,-z,stack-size=65536 \
  -o "$built/runtime.wasm" "$built/runtime.c"

if [ "${1:-}" = --check ]; then cmp "$built/runtime.wasm" runtime.wasm; else cat "$built/runtime.wasm" >runtime.wasm; fi
