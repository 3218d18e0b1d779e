#!/usr/bin/env bash
# Checks that the committed parser and .wasm are what grammar.js generates, and runs the grammar's tests.
# With --write, replaces them instead. Needs tree-sitter 0.26.7, a C compiler, clang-19, lld-19 and wasi-libc.
set -euo pipefail

grammar="$(cd "$(dirname "$0")/../syntaxes/tree-sitter-textgrid" && pwd)"
tree_sitter="${TREE_SITTER:-tree-sitter}"
clang="${WASM_CLANG:-clang-19}"
wasm=tree-sitter-textgrid.wasm

for tool in "$tree_sitter" "$clang"; do
  if ! command -v "$tool" >/dev/null; then
    echo "$tool is not installed: see syntaxes/tree-sitter-textgrid/README.md." >&2
    exit 2
  fi
done

scratch="$(mktemp -d)"
trap 'rm -rf "$scratch"' EXIT
cp -r "$grammar"/{grammar.js,package.json,tree-sitter.json,queries,test} "$scratch"
cd "$scratch"

# ABI 14 loads in older editors too.
"$tree_sitter" generate --abi 14
"$clang" --target=wasm32-wasi --sysroot=/usr -isystem /usr/include/wasm32-wasi -I src \
  -fPIC -shared -Os -nostdlib -fno-exceptions -fvisibility=hidden \
  -Wl,--export=tree_sitter_textgrid -Wl,--allow-undefined -Wl,--no-entry -Wl,--strip-all \
  src/parser.c -o "$wasm"
chmod -x "$wasm"

if [[ "${1:-}" == --write ]]; then
  cp -r src "$wasm" "$grammar"
elif ! diff -rq src "$grammar/src" || ! cmp "$wasm" "$grammar/$wasm"; then
  echo 'The generated parser is stale: run scripts/check-grammar.sh --write.' >&2
  exit 1
fi

TREE_SITTER_LIBDIR="$scratch" "$tree_sitter" test --overview-only
