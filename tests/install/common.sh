# What each part of scripts/install-test starts with: an empty folder to work in, and a few words.
# shellcheck shell=bash disable=SC2034 # the parts use these
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

say() { printf '\n== %s\n' "$*"; }
fail() { echo "$*" >&2 && exit 1; }
quietly() { "$@" >log 2>&1 || { cat log >&2 && exit 1; }; }
# What examples/embed prints.
plays() { [[ $("$@") == *$'\n............@'* ]] || fail "$* did not play as it should"; }

# refuses WORDS COMMAND...
refuses() {
    if "${@:2}" >log 2>&1; then fail "this should have failed: ${*:2}"; fi
    [[ $(tr -s '\n ' ' ' <log) == *"$1"* ]] || { cat log >&2 && fail "that does not say: $1"; }
}
