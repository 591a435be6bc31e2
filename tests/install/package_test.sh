#!/bin/bash
# package_test.sh PREFIX
#
# What an installed Tenet tells CMake and pkg-config.
prefix=$(realpath "$1")
# shellcheck source=tests/install/common.sh
. "$(dirname "$0")/common.sh"
export PKG_CONFIG_PATH=$prefix/lib/pkgconfig
embed=$prefix/share/tenet/examples/embed/embed.c
whole=$root/tests/install/whole

# finds ARGUMENTS [MORE_CMAKE]
finds() {
    printf '%s\n' 'cmake_minimum_required(VERSION 3.25)' 'project(finder C)' "find_package(tenet REQUIRED $1)" "${2:-}" \
        >CMakeLists.txt
    cmake -B build -G Ninja -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_IGNORE_PREFIX_PATH="/usr;/usr/local"
}

say "find_package, with components"
quietly finds "COMPONENTS core_shared core OPTIONAL_COMPONENTS nonsense" "
    if(tenet_nonsense_FOUND OR NOT tenet_core_FOUND)
      message(FATAL_ERROR \"the components are told wrong\")
    endif()
    add_executable(embed \"$embed\")
    target_link_libraries(embed PRIVATE tenet::core_shared)"
if grep -E '^(SDL3|PKG_CONFIG)' build/CMakeCache.txt; then fail "the core looked for that"; fi
quietly cmake --build build
plays build/embed
refuses "no component 'nonsense'" finds "COMPONENTS core nonsense"
CMAKE_PREFIX_PATH='' refuses "'sdl'" finds "COMPONENTS sdl"

say "The core's shared library needs zstd alone"
needed=$(objdump -p "$prefix/lib/libtenet-core.so" | awk '$1 == "NEEDED" { print $2 }')
if grep -vE '^(lib(c|m|zstd|pthread)\.|ld-)' <<<"$needed"; then exit 1; fi

say "pkg-config --static"
read -ra flags <<<"$(pkg-config --static --cflags --libs tenet-static)"
quietly cc -static "$prefix/share/tenet/examples/host/host.c" -o host "${flags[@]}"
quietly ./host "$prefix/share/tenet/examples/dungeon"

printf '#include <tenet/enet.h>\nint main(void) { return !tn_enet_transport().open; }\n' >peer.c
read -ra with_enet <<<"$(pkg-config --cflags --libs tenet-static-enet)"
quietly cc peer.c -o peer "${with_enet[@]}"
./peer

# The inspector brings GnuTLS, which brings p11-kit, of which Debian has no archive. All else comes from one.
quietly cc "$whole/whole.c" -o whole -Wl,--as-needed -lm -Wl,-Bstatic "${flags[@]/%-lm/-lpthread}" -Wl,-Bdynamic -lm -lp11-kit
quietly ./whole "$whole/game"
if ldd whole | grep -E 'microhttpd|gnutls|freetype|png|lua'; then exit 1; fi
