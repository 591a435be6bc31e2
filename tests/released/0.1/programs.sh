#!/bin/bash
# Builds and runs the release's C programs as its users do. Run it in a copy of this folder, with an installed Tenet on
# PATH, CMAKE_PREFIX_PATH (with SDL 3), PKG_CONFIG_PATH and LD_LIBRARY_PATH.
set -euxo pipefail
top=$PWD

with_cmake() { cmake -B build -G Ninja; cmake --build build; }
# with_pkg_config PACKAGE ARGUMENT...
with_pkg_config() { cc -std=c11 -Wall -Wextra -Wpedantic -Werror "${@:2}" -o main $(pkg-config --cflags --libs "$1"); }
# prints TEXT COMMAND...
prints() {
    local printed
    printed=$("${@:2}")
    [[ $printed == *"$1"* ]]
}

cd "$top/sources/embed"
with_cmake
prints '............@' build/embed
for package in tenet tenet-core tenet-static; do
    with_pkg_config $package embed.c
    prints '............@' ./main
done

cd "$top/sources/runner"
with_cmake
test -x build/runner
with_pkg_config tenet-core -I build/runner_generated -I law -I view law/*.c view/*.c ../player/player.c
prints "$(<"$top/games/runner/hash.txt")" ./main run build/runner.pack --replay "$top/games/runner/game.rec"

cd "$top/programs/whole"
with_cmake
build/whole_static game
build/whole_shared game
for package in tenet tenet-static; do
    with_pkg_config $package whole.c
    ./main game
done

cd "$top/programs/targets"
with_cmake

# The rest are from the manual.
cd "$top/programs/readme"
tenet bake game -o game.pack --header game.h
with_pkg_config tenet main.c
prints '1.50 s left' ./main

cd "$top/programs/embedding"
with_cmake
prints $'15 heaps\n0 after a rewind' build/game

cd "$top/programs/runtime"
mkdir law view
with_cmake
prints 'haunts at 0.5, in tick 1; shown at 3.0' build/my_program
with_pkg_config tenet-core main.c
./main

# This one keeps the header and the pack that the release generated, and then bakes only the pack again.
cd "$top/programs/history"
with_pkg_config tenet main.c
prints $'apart\ntogether' ./main
tenet bake game -o game.pack
prints $'apart\ntogether' ./main

cd "$top/programs/lua"
tenet bake shake.lua -o shake.pack
with_pkg_config tenet-static main.c
prints 'the pad shakes by 0.5' ./main
