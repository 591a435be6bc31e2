#!/bin/bash
# The command among its user's files and streams.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

test_a_closed_stream_lends_its_number_to_no_file() {
    put game/scripts/loud.lua <<<'function on_update() print(("noise"):rep(2000)) end'
    if "$tenet" run game --headless --ticks 3 --trace t.json >&- 2>err; then fail "the lost output went unnoticed"; fi
    holds t.json traceEvents
    same "$(grep -c noise t.json)" 0
}

test_standard_output_by_name_is_added_to() {
    local flag
    for flag in --dump --trace; do
        echo earlier >log
        "$tenet" run game --headless --ticks 1 "$flag" /dev/stdout >>log
        same "$(head -n 1 log)" earlier
        holds log '{'
    done
}

test_a_script_cannot_steer_the_terminal_through_the_schedule() {
    put game/scripts/sly.lua <<'LUA'
print("\27[2J")
system{name = "A\27[31m", sentence = "\27]0;x\7\u{9b}\127", writes = {"Body"}, run = function() end}
system{name = "B", writes = {"Body"}, run = function() end}
LUA
    local form
    for form in "" --dot --json; do
        exits 0 schedule game $form
        holds out '[31m'
        same "$(cat out err | LC_ALL=C grep -c $'[\033\007\177\233]')" 0
    done
}

test_an_asset_that_links_out_of_its_package_is_not_packed() {
    put game/content/notes.yaml <<<$'aspects: {Note: {a: asset, b: asset, c: asset}}
beings: {note: {Note: {a: out.txt, b: in.txt, c: far/secret.txt}}}'
    put home/secret.txt <<<secret
    put game/own.txt <<<own
    mkdir game/assets
    ln -s ../../home/secret.txt game/assets/out.txt
    ln -s ../../home game/assets/far
    ln -s ../own.txt game/assets/in.txt
    ln -s game linked
    exits 0 bake linked -o p.pack
    same "$(grep -c 'notes.yaml:2:.*warning.*outside-package' err)" 2
    same "$(find p.pack.assets -type f)" p.pack.assets/in.txt
    echo 'format: 2' >>game/tenet.yaml
    exits 1 check game
    same "$(grep -c 'notes.yaml:2:.*error.*outside-package' err)" 2
}

test_a_column_of_remarks_is_skipped() {
    put game/content/rats.csv <<<$'#,name,Body.speed,# Notes,# Notes\n1,big,1.500,"1,5",#REF!\n2,,,only a remark,'
    exits 0 check game --strict
    exits 0 show game --why big
    holds out 'Body.speed = 1.5'
    local file
    rm game/content/rats.csv
    for file in Body.csv rats.csv; do
        put "game/content/$file" <<<$'name,Body.hp,My notes\nbig,4,weak\nsmall,2,weaker'
        exits 1 check game
        same "$(grep -c "the column 'My notes' .* with #" err)" 1
        rm "game/content/$file"
    done
}

test_integers_may_be_hexadecimal_or_octal() {
    put game/content/big.yaml <<<'beings: {big: {Body: {hp: 0x1F, speed: 0o17}}}'
    exits 0 show game --why big
    holds out 'Body.hp = 31'
    holds out 'Body.speed = 15'
    local wrong
    for wrong in 0x 0o8 0xG 0x100000000 0x10000000000000001; do exits 1 check game --set "big.Body.hp=$wrong"; done

    put game/content/big.yaml <<<'beings: {big: {Paint: {colour: 0x10}}}'
    echo 'infer: true' >>game/tenet.yaml
    exits 0 show game --why big
    holds out 'Paint.colour = "0x10"'
    echo 'format: 2' >>game/tenet.yaml
    exits 0 show game --why big
    holds out 'Paint.colour = 16'
}

run_tests
