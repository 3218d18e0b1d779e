#!/usr/bin/env bash
# Installs the package outside the checkout, from `npm pack` and from a git URL (so, as last committed),
# and checks that `intona example` and `intona check` work there.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

check_install() {
  echo "Installing from $1"
  cd "$(mktemp -d "$scratch/user-XXXX")"
  export INTONA_CACHE_DIR=$PWD/cache
  echo '{ "private": true }' >package.json
  npm install --no-audit --no-fund --loglevel=error --prefer-offline "$1"
  node_modules/.bin/intona example corpus
  local status=0
  node_modules/.bin/intona check corpus --format json >findings.json || status=$?
  if [ "$status" -ne 1 ]; then
    echo "intona check ended with status $status, though the example has errors" >&2
    exit 1
  fi
  # A structural rule, and one that needs the workers, the audio and a model.
  for rule in interval-overlap suspect-tone; do
    grep -q "\"$rule\"" findings.json || { echo "intona check did not report $rule" >&2; exit 1; }
  done
}

(cd "$checkout" && npm pack --silent --pack-destination "$scratch" >/dev/null)
check_install "$(echo "$scratch"/intona-*.tgz)"
check_install "git+file://$checkout#$(git -C "$checkout" rev-parse HEAD)"
