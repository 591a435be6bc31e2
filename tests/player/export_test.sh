#!/bin/bash
# export_test.sh TENET PLAYER
#
# `tenet export` and the desktop player, with this build's own player in the place of the one from `make players`.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/../cli/harness.sh"
built_tenet=$tenet built_player=$(realpath "$2")

# The command looks for players beside itself.
set_up() {
    mkdir -p bin/players/linux/licences
    ln "$built_tenet" bin/tenet 2>/dev/null || cp "$built_tenet" bin/tenet
    ln -s "$built_player" bin/players/linux/player
    cp "$project/LICENSE" bin/players/linux/licences/tenet.txt
    tenet=$PWD/bin/tenet
    export XDG_DATA_HOME=$PWD/data
}

# plays STATUS PROGRAM ARGUMENT...
plays() {
    tenet=$2 exits "$1" --headless "${@:3}"
}

lacks() {
    [[ ! -e $1 ]] || fail "$1 is there"
}

# zip_of FOLDER ZIP ENTRY...
zip_of() {
    cmake -E chdir "$1" cmake -E tar cf "$PWD/$2" --format=zip "${@:3}"
}

# put_mod FOLDER NAME OPERATOR [MANIFEST]: it changes the rat's hp.
put_mod() {
    put "$1/tenet.yaml" <<<"name: $2"$'\n'"${4-}"
    put "$1/content/hp.yaml" <<<"patches: {rat: {Body: {hp: $3}}}"
}

export_teller() {
    set_up
    put game/scripts/main.lua <<<'function on_start() print(about("rat", "Body").hp) end'
    exits 0 export game --for linux -o shipped
}

test_the_folder_plays_the_same_game_wherever_it_is_moved() {
    set_up
    cp -R "$project/examples/dungeon" "$project/examples/dungeon_mod" .
    put dungeon/notes.txt <<<secret
    put dungeon/assets/unused.png <<<draft
    put dungeon/assets/fonts/OFL.txt <<<'the licence of a font'
    put dungeon_mod/LICENSE <<<'the licence of the mod'
    local input=$project/tests/dungeon/win.input wanted
    wanted=$(hash_of dungeon dungeon_mod --ticks 200 --input "$input")
    exits 0 export ./dungeon/ dungeon_mod --for linux -o shipped
    mv shipped 'Mes jeux é' && mv dungeon source
    plays 0 'Mes jeux é/dungeon' --ticks=200 --input "$input" --hash --record run.rec
    same "$(tail -n 1 out)$(cat err)" "$wanted"
    same "$(hash_of source dungeon_mod --replay run.rec)$(cat err)" "$wanted"
    plays 0 'Mes jeux é/dungeon' --replay run.rec --hash
    same "$(tail -n 1 out)" "$wanted"

    cd 'Mes jeux é'
    same "$(find . -name notes.txt -o -name unused.png -o -name art)" ""
    holds licences/game/assets/fonts/OFL.txt font
    holds licences/mod1/LICENSE mod
    holds licences/tenet.txt MIT
}

test_a_mod_that_the_player_switched_off_is_left_out() {
    export_teller
    put_mod 'shipped/mods/tough rats' tough 9
    put kept/settings.txt <<<'without tough rats'
    plays 0 shipped/game --ticks 1 --saves kept
    same "$(cat out err)" 4
    plays 0 shipped/game --ticks 1
    same "$(cat out err)" 9

    mv 'shipped/mods/tough rats' 'shipped/mods/ tough rats '
    put kept/settings.txt <<<'without  tough rats '
    plays 0 shipped/game --ticks 1 --saves kept
    same "$(cat out err)" 4
    put kept/settings.txt <<<'without tough'
    plays 0 shipped/game --ticks 1 --saves kept
    same "$(cat out err)" 9
}

test_a_patch_or_a_pack_is_shipped_as_a_pack() {
    export_teller
    exits 0 export game --set rat.Body.hp=9 --for linux -o shipped
    holds err "take no mods"
    lacks shipped/data/game
    plays 0 shipped/game --ticks 1
    same "$(cat out)" 9
    exits 0 bake game -o game.pack
    exits 0 export game.pack --for linux -o shipped
    plays 0 shipped/game --ticks 1
    same "$(cat out)" 4
}

test_nothing_is_written_for_a_mistake() {
    set_up
    local mistake
    for mistake in 'content/a.yaml beings: {b: {Bdoy: {}}}' 'scripts/a.lua function (' 'scripts/a.lua error("no")'; do
        put "game/${mistake%% *}" <<<"${mistake#* }"
        exits 1 export game --for linux -o shipped --zip
        holds err "game/${mistake%% *}:"
        rm "game/${mistake%% *}"
    done
    exits 1 export game --for windows -o shipped
    holds err "make players"
    exits 1 export game --for linux -o game/content/shipped
    lacks game/content/shipped
    exits 2 export game --for amiga -o shipped
    exits 2 export game -o shipped
    exits 2 export game --for linux
    put game/assets/icon.png <<<'no picture'
    put game/tenet.yaml <<<'{name: game, format: 2, icon: icon.png}'
    exits 1 export game --for linux -o shipped
    holds err bad-asset
    put game/tenet.yaml <<<'{name: mods, input: {jump: [Space]}}'
    exits 1 export game --for linux -o shipped
    holds err "cannot be called 'mods'"
    lacks shipped && lacks shipped.zip
}

test_the_first_tick_is_tried_and_leaves_no_trace() {
    set_up
    put game/scripts/main.lua <<<'function on_start() error("a bad start") end'
    exits 1 export game --for linux -o shipped
    holds err "a bad start"
    lacks shipped

    put game/content/best.yaml <<<"resources: {Best: {\$profile: true, score: integer = 0}}"
    put game/scripts/main.lua <<'LUA'
function on_start()
  print("hello")
  resource("Best").score = 1
  save_game("new") delete_save("old") load_game("none") quit()
end
LUA
    put game/saves/old.save <<<kept
    exits 0 export game --for linux -o shipped
    same "$(cat out err)" "Exported for linux to shipped."
    same "$(ls game/saves)" old.save
    lacks data
}

test_a_player_links_no_console_editor_or_inspector() {
    local name
    nm "$built_tenet" >in_command
    nm "$built_player" >in_player
    holds in_player tn_poll_window
    for name in tn_paint_console tn_handle_console_event tn_take_console_key tn_editor_new tn_inspector_new; do
        holds in_command "$name"
    done
    same "$(grep -E ' tn_.*(_console|console_|editor|inspect)' in_player | grep -v without_console)" ""
}

test_only_its_own_files_are_replaced() {
    set_up
    put mine/game <<<mine
    put mine.zip <<<mine
    exits 1 export game --for linux -o mine
    exits 1 export game --for linux -o mine/game
    exits 1 export game --for linux -o mine.zip --zip
    exits 1 export game --for linux -o game
    same "$(ls -A mine) $(cat mine/game mine.zip | xargs)" "game mine mine"

    mkdir shipped
    exits 0 export game --for linux -o shipped
    put shipped/mods/kept/tenet.yaml <<<'name: kept'
    put shipped/data/game/scripts/new.lua <<<'-- mine'
    echo ../mine/game >>shipped/.tenet-export
    mv game/scripts/main.lua game/scripts/new.lua
    exits 1 export game --for linux -o shipped
    holds shipped/data/game/scripts/new.lua mine
    rm shipped/data/game/scripts/new.lua
    exits 0 export game --for linux -o shipped
    lacks shipped/data/game/scripts/main.lua
    holds shipped/mods/kept/tenet.yaml kept
    holds mine/game mine
}

test_the_zip_holds_the_folder_and_is_always_the_same() {
    export_teller
    exits 0 export game --for linux -o shipped/ --zip
    exits 0 export game --for linux -o shipped --zip
    exits 0 export game --for linux -o alone.zip --zip
    cmp shipped.zip alone.zip
    lacks alone
    mkdir unpacked && cmake -E chdir unpacked cmake -E tar xf ../shipped.zip
    diff -r -x .tenet-export shipped unpacked
    plays 0 unpacked/game --ticks 1
    same "$(cat out)" 4
}

# shellcheck disable=SC2016 # these are operators of content
test_mods_load_as_folders_and_zips_in_order_of_name() {
    export_teller
    put_mod shipped/mods/a a '{$add: 1}' 'requires: [e]'
    put_mod shipped/mods/b/inner b '{$scale: 2}'
    put_mod made/c c '{$add: 3}'
    put_mod made/e e '{$scale: 10}'
    put made/__MACOSX/c/._tenet.yaml <<<junk
    zip_of made shipped/mods/c.zip c __MACOSX
    zip_of made/e shipped/mods/e.ZIP tenet.yaml content
    plays 0 shipped/game --ticks 1
    same "$(cat out err)" $(((4 * 2 + 3) * 10 + 1))
}

# shellcheck disable=SC2016
test_each_broken_mod_is_named_and_left_out() {
    export_teller
    cd shipped/mods
    put_mod early early '{$add: 1}' 'requires: [sound]'
    put_mod sound sound '{$scale: 2}'
    put_mod wrong_value wrong_value many
    put_mod needy needy 0 'requires: [wrong_value]'
    put_mod twin sound 0
    put_mod syntax syntax 0 && put syntax/scripts/a.lua <<<'function ('
    put_mod throws throws 0 && put throws/scripts/a.lua <<<'print("loaded") error("no")'
    put_mod starts_badly starts_badly 0 && put starts_badly/scripts/a.lua <<<'function on_start() error("no") end'
    put_mod several/one one 0 && put_mod several/two two 0
    mkdir empty
    put other.rar <<<Rar
    put text.zip <<<text
    zip_of sound whole.zip . && head -c 200 whole.zip >cut.zip && rm whole.zip
    truncate -s 300M huge.zip
    cd ../..
    plays 0 shipped/game --ticks 2
    same "$(cat out)" 9
    same "$(sed -n "s/^The mod '\(.*\)' is left out:/\1/p" err | LC_ALL=C sort | xargs)" \
        "cut.zip empty huge.zip needy other.rar several starts_badly syntax text.zip throws twin wrong_value"
    holds err "mods/wrong_value/content/hp.yaml:1"
    same "$(grep -B4 'is itself left out' err | grep -o '^mods/[a-z]*')" mods/needy
    holds err "limit of 256 MiB"
    lacks data/tenet/game/error.log
}

test_mods_that_require_each_other_are_reported_as_a_loop() {
    export_teller
    put_mod shipped/mods/hen hen 1 'requires: [egg, sound]'
    put_mod made/egg egg 2 'requires: [hen]'
    zip_of made shipped/mods/egg.zip egg
    put_mod shipped/mods/lost lost 3 'requires: [nowhere]'
    put_mod shipped/mods/follower follower 5 'requires: [lost]'
    put_mod shipped/mods/sound sound 9
    plays 0 shipped/game --ticks 1
    same "$(cat out)" 9
    same "$(grep -c 'is left out:' err)" 4
    same "$(grep -B1 'each load after the next.*hen' err | sed -n "s/^The mod '\(.*\)'.*/\1/p" | xargs)" "egg.zip hen"
    same "$(grep 'is not here' err | grep -o '^mods/[a-z]*' | xargs)" "mods/follower mods/lost"
}

test_saves_and_the_report_of_an_error_go_with_the_players_data() {
    set_up
    put game/scripts/main.lua <<'LUA'
function on_update()
  local body = find("mother").Body
  body.hp = body.hp + 1
  if body.hp == 7 then save_game("slot") end
  if pressed("jump") then load_game("slot") end
  if body.hp == 60 then error("the rat has burst") end
end
LUA
    exits 0 export game --for linux -o shipped
    plays 0 shipped/game --ticks 20
    same "$(ls data/tenet/game)" slot.save
    mv data/tenet/game kept
    put keys <<<'0 press jump'
    plays 1 shipped/game --ticks 90 --input keys --saves kept --hash
    local ended
    ended=$(tail -n 1 out)
    holds kept/error.log "scripts/main.lua:6"
    holds kept/error.log "the rat has burst"

    # The recording goes on from the load, up to the error.
    exits 1 run game --headless --replay kept/error.rec
    holds err "the rat has burst"
    ! grep -q 'diverged\|warning' err || fail "the replay differs"
    [[ $ended == hash:* ]] || fail "the game did not go on to its end"
}

test_a_player_says_what_is_wrong_with_its_call_or_its_folder() {
    export_teller
    local call
    for call in --console '--ticks many' '--ticks -1' --saves --hash=1 '--replay a --input b' stray; do
        # shellcheck disable=SC2086 # each word is an argument
        plays 2 shipped/game $call
    done
    plays 0 shipped/game --help
    holds out --replay
    rm -r shipped/data
    plays 1 shipped/game
    holds err "keep it together"
}

run_tests
