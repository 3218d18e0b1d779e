#!/bin/sh
# Trains media/starter-melody.model on freely licensed speech from Debian (see media/starter-melody.md).
# Run it from the project's root after `npm run build`, on Debian or Ubuntu. It installs nothing.
# An argument names a folder in which the packages are kept between runs.
set -eu

# The English, Spanish and French prompts are left out, because their licence is share-alike.
PACKAGES='festvox-ru asterisk-core-sounds-it-wav asterisk-core-sounds-ru-wav'

if [ $# -gt 0 ]; then
  work=$1
  mkdir -p "$work"
else
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
fi

for package in $PACKAGES; do
  [ -d "$work/$package" ] || (cd "$work" && apt-get download "$package" && dpkg-deb -x "$package"_*.deb "$package")
done

# The prompts include silences and beeps. Segments that occur only a few times would triple the file's size.
for package in $PACKAGES; do
  find "$work/$package" -type f -name '*.wav' | grep -Ev '/silence/|beep|2tone|monkeys|confbridge-(join|leave)\.wav'
done | LC_ALL=C sort > "$work/list"
# Status 1 only says that a few recordings had no F0.
node dist/cli.js train melody --files-from "$work/list" --min-count 20 --out media/starter-melody.model || [ $? -eq 1 ]
