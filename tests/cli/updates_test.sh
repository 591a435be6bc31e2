#!/bin/bash
# A save meets a later version of its game: what has no place, and the edits that the random updates do not make.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

# hall LAYERS: a level whose script opens the last wall, and prints the row.
hall() {
    put hall/tenet.yaml <<<'{name: hall, requires: [stage]}'
    put hall/content/hall.yaml <<<"scenes: {hall: {\$tiles: {$1}}}"
    put hall/scripts/door.lua <<'LUA'
function on_start() set_tile("walls", 2, 0, tile_at("walls", 1, 0)) end
function on_update()
  local row = {}
  for x = 0, 2 do row[x + 1] = tile_class("walls", x, 0) or "none" end
  print(table.concat(row, " "))
end
LUA
}

save_hall() {
    hall 'walls: {legend: {w: {class: wall}, f: {class: floor}}, rows: [wfw]}'
    exits 0 run hall --headless --ticks 1 --save old.save
}

# refused GAME WORDS: the save loads only with --drop-missing.
refused() {
    exits 1 run "$1" --headless --ticks 1 --load old.save
    holds err "$2"
    exits 0 run "$1" --headless --ticks 1 --load old.save --drop-missing
    holds err "$2"
}

test_a_tile_is_found_under_another_character_or_with_another_class() {
    save_hall
    hall 'walls: {legend: {f: {class: fire}, w: {class: wall}, _: {class: floor}}, rows: [f_w]}'
    exits 0 run hall --headless --ticks 1 --load old.save
    same "$(cat out)" 'fire floor floor'
    hall 'walls: {legend: {f: {class: paving}, w: {class: wall}}, rows: [www]}'
    exits 0 run hall --headless --ticks 1 --load old.save
    same "$(cat out)" 'wall wall paving'
}

# slow MEMBERS: a system that has them, and a signal for it in each tick.
slow() {
    put game/content/poke.yaml <<<'signals: {Poke: {force: integer = 0}}'
    put game/scripts/main.lua <<LUA
function on_update() publish("Poke", {}) end
system{$1, consumes = {"Poke"}, run = function() end}
LUA
}

test_signals_that_waited_for_a_system_are_dropped_with_a_warning() {
    local members
    slow 'name = "Slow", every = 5'
    exits 0 run game --headless --ticks 3 --save waiting.save
    exits 0 run game --headless --ticks 5 --save served.save
    exits 0 run game --headless --ticks 1 --load waiting.save
    same "$(cat err)" ""
    for members in 'name = "Later", every = 5' 'name = "Slow"'; do
        slow "$members"
        exits 0 run game --headless --ticks 1 --load waiting.save
        same "$(grep -c "warning.*3 signals waited for the system 'Slow'" err)" 1
        exits 0 run game --headless --ticks 1 --load served.save
        same "$(cat err)" ""
    done
}

test_a_changed_cell_with_no_place_refuses_the_load() {
    save_hall
    hall 'walls: {legend: {w: {class: wall}, l: {class: lava}}, rows: [wlw]}'
    refused hall "the tile 'f' of the layer 'walls' was saved"
    same "$(cat out)" 'wall lava wall'
    hall 'walls: {legend: {w: {class: wall}, f: {class: floor}}, rows: [wf]}'
    refused hall 'that layer no longer reaches it'
    hall 'roof: {legend: {r: {}}, rows: [rrr]}'
    put hall/scripts/door.lua <<<''
    refused hall 'there is no such layer now'
}

# collection CELLS OBJECT PICTURE...: a Tiled map whose tiles each have a picture of their own.
collection() {
    local tiles='' id=0 name
    for name in "${@:3}"; do
        printf 'P5 1 1 255\nx' | put "hall/content/$name.pgm"
        tiles+="<tile id='$((id++))'><image source='$name.pgm' width='1' height='1'/></tile>"
    done
    put hall/content/hall.tmx <<XML
<map orientation='orthogonal' width='2' height='1' tilewidth='8' tileheight='8'>
<tileset firstgid='1' name='props' tilewidth='8' tileheight='8' tilecount='$id' columns='0'>$tiles</tileset>
<layer id='1' name='props' width='2' height='1'><data encoding='csv'>$1</data></layer>
<objectgroup><object id='1' name='keg' gid='$2' x='0' y='8'/></objectgroup></map>
XML
}

test_a_tile_of_a_collection_is_found_by_its_picture() {
    put hall/tenet.yaml <<<'{name: hall, requires: [stage]}'
    put hall/scripts/main.lua <<'LUA'
function on_start() set_tile("props", 0, 0, tile_at("props", 1, 0)) end
function on_update() print(tile_at("props", 0, 0) .. " " .. find("keg").TileImage.tile) end
LUA
    collection 1,2 2 crate keg
    exits 0 run hall --headless --ticks 1 --save old.save
    collection 2,3 3 anvil crate keg
    exits 0 run hall --headless --ticks 1 --load old.save
    same "$(cat out)" '3 3'
}

test_a_layer_that_a_script_made_keeps_its_cells() {
    hall 'walls: {legend: {w: {class: wall}, f: {class: floor}}, rows: [wfw]}'
    put made.lua <<'LUA'
function on_start()
  blank_layer("cave", 3, 1, 16, 16)
  set_tile("cave", 2, 0, tile_at("walls", 1, 0))
end
function on_update() print(tile_class("cave", 2, 0), tile_class("walls", 2, 0)) end
LUA
    cp made.lua hall/scripts/door.lua
    exits 0 run hall --headless --ticks 1 --save old.save
    hall 'ground: {legend: {g: {}}, rows: [ggg]}, walls: {legend: {f: {class: floor}, w: {class: wall}}, rows: [wfw]}'
    cp made.lua hall/scripts/door.lua
    exits 0 run hall --headless --ticks 1 --load old.save
    same "$(cat out)" $'floor\twall'
    hall 'cave: {legend: {g: {class: moss}}, rows: [ggg]}, walls: {legend: {f: {class: floor}, w: {class: wall}}, rows: [wfw]}'
    cp made.lua hall/scripts/door.lua
    exits 0 run hall --headless --ticks 1 --load old.save
    same "$(cat out)" $'floor\twall'
}

test_in_format_2_only_what_play_changed_can_be_lost() {
    echo 'format: 2' >>game/tenet.yaml
    exits 0 run game --headless --ticks 2 --save old.save
    rm game/scripts/main.lua
    sed -i 's/, speed: number = 1//' game/content/nest.yaml
    exits 0 run game --headless --ticks 1 --load old.save
    same "$(cat err)" ''
    sed -i 's/hp:/fur:/' game/content/nest.yaml
    refused game 'hp'
}

test_in_format_2_a_save_and_a_load_change_nothing_in_the_same_game() {
    echo 'format: 2' >>game/tenet.yaml
    exits 0 run game --headless --ticks 5 --seed 3 --save old.save
    same "$(hash_of game --ticks 7 --load old.save)" "$(hash_of game --ticks 12 --seed 3)"
}

test_a_save_of_the_first_release_keeps_its_own_values_in_format_2() {
    local released=$project/tests/released/0.1
    cp -R "$released/sources/dungeon" dungeon
    chmod -R u+w dungeon
    sed -i 's/^format: 1/format: 2/' dungeon/tenet.yaml
    local patched=(run dungeon --headless --ticks 1 --set hero.HealthPool.max=777 --dump state.json)
    exits 0 "${patched[@]}" --load "$released/games/dungeon/game.save"
    ! grep -q '"max": 777' state.json || fail 'the old save followed the design'
    exits 0 run dungeon --headless --ticks 1 --load "$released/games/dungeon/game.save" --save again.save
    exits 0 "${patched[@]}" --load again.save
    holds state.json '"max": 777'
}

test_a_new_game_and_each_example_are_in_format_2() {
    exits 0 new fresh
    same "$(find fresh "$project/examples" -name tenet.yaml -exec grep -L '^format: 2$' {} + || true)" ''
}

run_tests
