#!/bin/sh
# no_globals.sh NM LIBRARY_WITH_A_GLOBAL LIBRARY...
#
# Fails if one of the libraries has writable data.
set -eu
nm=$1 control=$2
shift 2

# Constants that hold pointers lie in .data.rel.ro, which the loader makes read-only. Names that start with two
# underscores are the sanitizers' own.
writable() {
    symbols=$("$nm" --format=sysv --print-file-name "$@")
    echo "$symbols" | grep -E '\|(\.t?(data|bss)[^|]*|\*COM\*)$' | grep -vE '\|\.data\.rel\.ro|:__' || true
}

writable "$control" | grep -q ':game ' || {
    echo "the check did not find the global in $control"
    exit 1
}
found=$(writable "$@")
[ -z "$found" ] || {
    printf 'writable data:\n%s\n' "$found"
    exit 1
}
