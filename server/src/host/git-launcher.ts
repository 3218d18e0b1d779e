/**
 * The script that git calls for its drivers. It outlives the copy of Intona that wrote it: it then takes the `intona`
 * on the PATH or, failing that, git's own tools, so that a merge never drops their side without a marker.
 * Git runs drivers through a POSIX shell, on Windows too.
 */
export function launcherScript(node: string, cli: string): string {
  return `#!/bin/sh
# Written by "intona git-setup".
node=${shellQuoted(node)}
cli=${shellQuoted(cli)}

# Under VS Code, the program that runs Intona is the editor itself.
installed() { ELECTRON_RUN_AS_NODE=1 "$node" "$cli" "$@"; }
[ -x "$node" ] || node=node
program=
for candidate in installed intona; do
  if "$candidate" --version >/dev/null 2>&1; then program=$candidate; break; fi
done
[ -n "$program" ] || echo 'Intona was not found, so git goes by lines. Run "intona git-setup" again.' >&2

driver=$1
shift
if [ "$driver" = diff ]; then
  [ -z "$program" ] || { "$program" diff --git-driver -- "$@"; exit; }
  [ $# -lt 5 ] || git --no-pager diff --no-index --no-ext-diff -- "$2" "$5"
  exit 0
fi

# The base, ours, theirs and the path. A failure other than a conflict leaves ours as it was.
if [ -n "$program" ]; then
  before=$(git hash-object --no-filters -- "$2")
  "$program" merge --out="$2" --path="$4" -- "$1" "$2" "$3"
  status=$?
  [ $status -ne 0 ] || exit 0
  [ "$before" = "$(git hash-object --no-filters -- "$2")" ] || exit 1
fi
git merge-file -L ours -L base -L theirs -- "$2" "$1" "$3" || exit 1
`;
}

function shellQuoted(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}
