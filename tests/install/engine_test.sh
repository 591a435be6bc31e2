#!/bin/bash
# Tenet's sources as a part of an engine's own build. The core is compiled once, for all of this.
# shellcheck source=tests/install/common.sh
. "$(dirname "$0")/common.sh"

git init -q -b main source
git -C "$root" ls-files -z --cached --others --exclude-standard |
    tar -C "$root" --null --ignore-failed-read -T - -cf - | tar -C source -xf -
git -C source add -A
git -C source -c user.name=test -c user.email=test@example.invalid commit -q -m "The working tree"

configure() {
    quietly cmake -S "$root/tests/install/engine" -G Ninja -DTENET_URL="file://$work/source" -DBUILD_SHARED_LIBS=ON \
        -DCMAKE_INSTALL_LIBDIR=lib "$@"
}
exports() { nm -D --defined-only "$1" | awk '{print $3}'; }

say "Inside an engine, Tenet leaves only its own names in the cache"
configure -B everything -DTENET_INSTALL=ON
grep -q '^tenet_lua_FOUND' everything/CMakeCache.txt
if grep -E '^[A-Za-z_]' everything/CMakeCache.txt | cut -d : -f 1 | grep -viE 'tenet|^_*(cmake|pkg_config|git_)' |
    grep -vE '^(FETCHCONTENT_|FIND_PACKAGE_|BUILD_SHARED_LIBS|engine_|SDL3_DIR|prefix_result|_GNUInstallDirs)'; then
    fail "those are the engine's to name"
fi

say "The core alone, in a shared engine that exports none of it"
configure -B build -DTENET_BAKE=OFF -DTENET_LUA=OFF
quietly cmake --build build
[[ $(exports build/libengine.so) == engine_play ]] || fail "the engine exports $(exports build/libengine.so)"
if ldd build/libengine.so | grep -E 'yaml|expat|lua|SDL|tenet'; then exit 1; fi

say "The engine's own package, without Tenet and with it"
quietly cmake --install build --prefix alone
[[ -f alone/lib/cmake/engine/engineTargets.cmake && -z $(find alone -iname '*tenet*') ]] || fail "Tenet came unasked"
configure -B build -DTENET_INSTALL=ON
quietly cmake --build build
quietly cmake --install build --prefix both
[[ $(exports both/lib/libengine.so) == engine_play ]] || fail "the engine exports $(exports both/lib/libengine.so)"
[[ $(exports both/lib/libtenet-core.so) == *tn_tick* ]] || fail "Tenet's own shared library exports nothing"
rm -rf build source
quietly cmake -S "$root/tests/install/engine/game" -B game -G Ninja -DCMAKE_PREFIX_PATH="$work/both"
quietly cmake --build game
plays game/game
