#!/bin/bash
# amalgamation_test.sh PREFIX
#
# The core as two files: no warning from three compilers, the golden hash, and saves that pass between builds.
prefix=$(realpath "$1")
# shellcheck source=tests/install/common.sh
. "$(dirname "$0")/common.sh"
history=$root/tests/history
ticks=3000
golden=$(sed -n 's/^pond //p' "$history/golden/hashes.txt")
reaches_golden() { [[ $("$@") == "$golden" ]] || fail "$* did not end at $golden"; }

say "Two files, with gcc, clang and MinGW"
"$root/scripts/amalgamate" .
mkdir tenet # the golden program names the headers one by one
for header in "$root"/include/tenet/*.h; do echo '#include "../tenet.h"' >"tenet/${header##*/}"; done
program=(-std=c17 -Wall -Wextra -Werror -ffp-contract=off -DWITHOUT_LUA -I . "$history/golden/golden.c" "$history/pond.c")
gcc "${program[@]}" tenet.c -o plain -lm -pthread
clang "${program[@]}" tenet.c -o with_zstd -DTN_WITH_ZSTD -lzstd -lm -pthread
x86_64-w64-mingw32-gcc "${program[@]}" tenet.c -o windows.exe
if x86_64-w64-mingw32-objdump -p windows.exe | grep 'DLL Name' | grep -viE 'kernel32|advapi32|msvcrt'; then exit 1; fi

quietly "$prefix/bin/tenet" bake "$history/pond" -o pond.pack --header pond.h
printf '#include "tenet.h"\n#include "pond.h"\n' | gcc -std=c17 -Wall -Wextra -Werror -fsyntax-only -x c -
g++ -std=c++17 -Wall -Wextra -Werror -fsyntax-only -x c++ - <<<'#include "tenet.hpp"'
reaches_golden ./plain pond.pack 3 $ticks

say "Their saves, and those of the installed library"
gcc "${program[@]}" -o installed -L "$prefix/lib" -Wl,-rpath,"$prefix/lib" -ltenet-core -lm
quietly ./plain pond.pack 1 $((ticks / 2)) plain.save
quietly ./installed pond.pack 1 $((ticks / 2)) compressed.save
reaches_golden ./installed pond.pack 1 $ticks /dev/null plain.save
reaches_golden ./with_zstd pond.pack 1 $ticks /dev/null compressed.save
refuses "has no zstd" ./plain pond.pack 1 $ticks /dev/null compressed.save
