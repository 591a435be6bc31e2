#!/bin/bash
# scripts/abi allows what a release may add, and refuses all else. This tries it on a tiny library in Tenet's place.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd -P)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir -p scripts prefix/lib prefix/include/tenet
cp "$root"/scripts/abi* scripts

cat >released.h <<'C'
typedef struct tn_setup tn_setup;
typedef enum tn_kind { TN_FIRST, TN_SECOND, TN_KIND_COUNT } tn_kind;
typedef struct tn_inner { int a; float b; } tn_inner;
typedef struct tn_outer { tn_inner inner; char name[8]; void (*call)(int); tn_kind kind; } tn_outer;
typedef struct tn_inline_only { int x; int y; } tn_inline_only;
C
cat >released.c <<'C'
#include <tenet/tenet.h>
struct tn_setup { int secret; };
int tn_use(tn_setup *setup, const tn_outer *outer) { return setup && outer; }
void tn_other(void) {}
C

# build MINOR_VERSION EDIT
build() {
    sed "$2" released.h >prefix/include/tenet/tenet.h
    sed "$2" released.c >library.c
    cc -g -shared -fPIC -Wl,-soname,"libtenet.so.0.$1" -I "$work/prefix/include" library.c -o prefix/lib/libtenet.so
}

# allows MINOR_VERSION EDIT
allows() {
    build "$@"
    scripts/abi check "$work/prefix" || { echo "scripts/abi refuses '$2' in 0.$1" >&2 && exit 1; }
}

# refuses MINOR_VERSION EDIT WORDS
refuses() {
    build "$@"
    if scripts/abi check "$work/prefix" >said 2>&1 || ! grep -qF -- "$3" said; then
        echo "scripts/abi does not refuse '$2' in 0.$1 with '$3'" >&2 && cat said >&2 && exit 1
    fi
}

build 1 ''
scripts/abi record "$work/prefix"

allows 1 's/int secret;/long more, secret;/; s/^void tn_other.*/& void tn_new(void) {}/'
allows 2 's/float b;/& double c;/; s/int y;/& int z;/; s/TN_SECOND,/& TN_THIRD,/'
refuses 1 's/float b;/& double c;/' 'raise the minor version'
refuses 2 's/float b;/int c; &/' 'struct tn_inner'
refuses 2 's/float b;/int b; int c;/' 'struct tn_inner'
refuses 2 's/int x; int y;/int y; int x;/' 'struct tn_inline_only'
refuses 2 's/int y;//' 'struct tn_inline_only'
refuses 2 's/name\[8\]/name[4]/' 'struct tn_outer'
refuses 2 's/(\*call)(int)/(*call)(long)/' 'struct tn_outer'
refuses 2 's/TN_SECOND,/TN_BETWEEN, &/' 'enum tn_kind'
refuses 2 's/const tn_outer/tn_outer/' 'function tn_use'
refuses 2 '/tn_other/d' 'function tn_other is gone'
