#!/bin/sh
# hosts.sh TENET HOST HOST_WITHOUT_BAKE GAME
#
# The example host reaches the command's hash, from a folder and from a pack. With no bake, it plays only the pack.
set -eux
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
expected=$("$1" run "$4" --headless --ticks 600 --hash)
"$1" bake "$4" -o "$work/game.pack"
[ "$("$2" "$4")" = "$expected" ]
[ "$("$2" "$work/game.pack")" = "$expected" ]
[ "$("$3" "$work/game.pack")" = "$expected" ]
if "$3" "$4" 2>"$work/errors"; then exit 1; fi
grep -q 'plays only packs' "$work/errors"
