#!/bin/sh
# layers.sh CMAKE TENET_SOURCE GENERATOR
#
# Builds a copy of user/ with tenet_game, then changes it as its author might.
set -eu
cmake=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -R "$(dirname "$0")/user" "$scratch/my game"
cd "$scratch/my game"
"$cmake" -S . -B build -G Ninja -DTENET_SOURCE="$2" -DTENET_GENERATOR="$3" >/dev/null

fail() {
    echo "$1"
    cat build.log
    exit 1
}

builds() {
    "$cmake" --build build >build.log 2>&1
}

# refuses FILE LINE WORDS
refuses() {
    cp "$1" ../kept
    echo "$2" >>"$1"
    if builds; then fail "$1 builds with: $2"; fi
    tr -s '\n ' ' ' <build.log | grep -q "$3" || fail "the build does not say: $3"
    cp ../kept "$1"
}

builds || fail "the game does not build"
[ -s build/mine.pack ] || fail "there is no pack"

cp build/mine.pack ../earlier.pack
echo '  slow: {Pace: {speed: 1}}' >>things.yaml
builds || fail "the game does not build with a new being"
grep -q my_being_slow build/mine_generated/things.h || fail "the header lacks the new being"
if cmp -s build/mine.pack ../earlier.pack; then fail "the pack lacks the new being"; fi

refuses law/law.c '#include "screen.h"' 'screen.h'
refuses law/law.c '#include "../screen/screen.h"' 'which law may not see'
refuses domain/units.h '#include "../law/law.h"' 'which domain may not see'
refuses things.yaml '  odd: {Pace: {sped: 1}}' 'things.yaml:6:.*unknown-field'
builds || fail "the game does not build once it is mended"
