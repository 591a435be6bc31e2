#!/bin/sh
# folders.sh ROOT
#
# Fails if a folder of the product holds more than 20 C files, if folders include each other in a circle, or if two
# headers define a struct of one name.
set -eu

crowded() {
    find . -name '*.c' | sed 's|/[^/]*$||' | sort | uniq -c | awk '$1 > 20 { print $2 " has " $1 " C files" }'
}

# Prints "FOLDER INCLUDED_FOLDER" for each include. A path starts at its file, or at a folder that holds layers.
includes() {
    grep -r --include='*.[ch]' '^#include "' . | sed 's|/[^/]*:#include "| |; s|".*||' | sort -u |
        while read -r folder header; do
            for start in "$folder" ./src ./hosts ./kit ./cli; do
                if [ -f "$start/$header" ]; then echo "$folder $start/$header" && break; fi
            done
        done | sed 's|/[^/]*$||; :up; s|/[^/. ][^/ ]*/\.\.||; t up'
}

circles() {
    { includes | tsort >/dev/null; } 2>&1 || true
}

twin_structs() {
    grep -rho --include='*.h' 'struct tn_[a-z0-9_]* {' . | sort | uniq -d
}

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# A tree with each fault shows that the checks can find one.
mkdir -p "$scratch/bad/src/one" "$scratch/bad/src/two" "$scratch/product"
cd "$scratch/bad"
printf '#include "two/b.h"\nstruct tn_twin {\n' >src/one/a.h
printf '#include "../one/a.h"\nstruct tn_twin {\n' >src/two/b.h
for i in $(seq 21); do : >"src/one/$i.c"; done
for check in crowded circles twin_structs; do
    [ -n "$($check)" ] || { echo "the check '$check' missed the fault that was made for it" && exit 1; }
done

cd "$scratch/product"
cp -R "$1/include" "$1/src" "$1/kit" "$1/hosts" "$1/player" "$1/cli" "$1/tools" .
found=$(crowded && circles && twin_structs)
[ -z "$found" ] || { echo "$found" && exit 1; }
