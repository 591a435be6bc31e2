#!/bin/bash
# Files of every format that has been released still open, and play as they did.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

test_each_format_still_plays() {
    local folder hash
    for folder in "$project"/tests/fixtures/format-*; do
        hash=$(cat "$folder/hash.txt")
        same "$(hash_of "$folder/herons.pack" --replay "$folder/herons.rec")" "$hash"
        same "$(cat err)" ""
        same "$(hash_of "$folder/herons.pack" --load "$folder/herons.save" --input "$folder/input.txt" --ticks 80)" "$hash"
        same "$(cat err)" ""
    done
}

test_each_save_loads_into_the_game_as_it_is_baked_today() {
    local save
    for save in "$project"/tests/fixtures/format-*/herons.save; do
        exits 0 run "$project"/tests/history/{pond,herons} --headless --ticks 1 --load "$save" --dump -
        holds out '"being": "heron"'
        same "$(cat err)" ""
    done
}

run_tests
