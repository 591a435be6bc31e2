# shellcheck shell=bash
after() {
    run "clang++ -std=c++20 -fno-exceptions -fno-rtti -Wall -Wextra -Wpedantic -Werror -fsyntax-only game.cpp \
        $(pkg-config --cflags tenet-core)"
}
