#!/bin/bash
# released_test.sh TENET VERSION PLAYER
#
# What a release's users hold still opens, and plays to the hashes that the release gave.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/../cli/harness.sh"
frozen=$project/tests/released/$2
player=$3

# ends_at_the_hash ARGUMENT...: and has no warning, such as one of other content or of a lost sequence.
ends_at_the_hash() {
    exits 0 run "$@" --headless --hash
    [[ $(tail -n 1 out) == "$(<"$game/hash.txt")" && ! -s err ]] || fail "'$*' does not play as it did"
}

# plays_on PATH...
plays_on() {
    ends_at_the_hash "$@" --replay "$game/game.rec"
    ends_at_the_hash "$@" --load "$game/game.save" --input "$game/input.txt" --ticks $((last - saved_at))
}

test_no_frozen_file_has_changed() {
    (cd "$frozen" && find . -type f -print0 | LC_ALL=C sort -z | xargs -0 sha256sum) | diff "$frozen.sha256" - >out 2>err ||
        fail "a release's files are never changed, added to or made again; take these back"
}

test_no_name_is_gone() {
    "$project/tests/released/names" "$tenet" "$project" >present
    LC_ALL=C comm -23 "$frozen/names.txt" present >out 2>err
    [[ ! -s out ]] || fail "these names were released, and are gone"
}

test_each_game_plays_on_from_its_pack_and_from_its_sources() {
    local name saved_at last rest packages game
    while read -r name saved_at last rest; do
        game=$frozen/games/$name
        read -ra packages <<<"$rest"
        packages=("${packages[@]/#/$frozen/sources/}")
        if [[ $name == runner ]]; then # its law is C
            exits 0 bake "${packages[@]}" -o today.pack
            tenet=$player plays_on "$game/game.pack"
            tenet=$player plays_on today.pack
        else
            plays_on "$game/game.pack"
            plays_on "${packages[@]}"
        fi
    done < <(grep -v '^#' "$frozen/games.txt")
}

run_tests
