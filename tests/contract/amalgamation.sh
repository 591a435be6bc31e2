#!/bin/sh
# amalgamation.sh COMPILER TENET_SOURCE
#
# The core still makes one file, and only src/base/system goes beyond ISO C. `make install-test` builds and runs it.
set -eu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$2"

scripts/amalgamate "$scratch"
"$1" -std=c17 -Wall -Wextra -Werror -fsyntax-only "$scratch/tenet.c"

standard='assert|ctype|errno|float|inttypes|limits|math|std(align|arg|atomic|bool|def|int|io|lib)|string|time'
found=$(cd src && grep -rE '^#include <' base knowledge world frame decision history |
    grep -vE "<($standard|xxhash|zstd|tenet/.*)\.h>")
echo "$found" | grep -q '^base/system/posix.c:.*unistd' || {
    echo "the check did not find the system's own headers"
    exit 1
}
if echo "$found" | grep -v '^base/system/'; then
    echo "those belong in src/base/system"
    exit 1
fi
