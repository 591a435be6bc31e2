#!/usr/bin/env bash
# refused_test.sh COMPILER INCLUDE...: what the C++ header cannot keep does not compile, and the message says why.
set -euo pipefail
compiler=$1
shift
said=$("$compiler" -std=c++17 -fsyntax-only "${@/#/-I}" -x c++ "$(dirname "$0")/refused.cpp.in" 2>&1) && exit 1

expect() {
    grep -Eq "$1" <<<"$said" && return
    printf '%s\nThe compiler did not say: %s\n' "$said" "$1"
    exit 1
}

for type in Label Sign Note Memo; do expect "error.*$type is not plain data"; done
for member in pair far cell halves; do expect "check_told_type.*Body::$member"; done
expect "error.*a TN_VECTOR is two to four floats"
expect "error.*is an array, and no one number"
expect "error.*has no default constructor"
