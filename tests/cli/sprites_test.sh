#!/bin/bash
# Aseprite's sheets through the command: checks, scripts, packs and reloads.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

# put_sheet NAME MILLISECONDS [X]: two frames, of which the second lies at X, and a tag that plays them once.
put_sheet() {
    local frame='"spriteSourceSize": {"x": 0, "y": 0, "w": 16, "h": 16}, "sourceSize": {"w": 16, "h": 16}'
    put "g/assets/$1.json" <<JSON
{"frames": [{"frame": {"x": 0, "y": 0, "w": 16, "h": 16}, $frame, "duration": $2},
            {"frame": {"x": ${3:-16}, "y": 0, "w": 16, "h": 16}, $frame, "duration": $2}],
 "meta": {"frameTags": [{"name": "flap", "from": 0, "to": 1, "direction": "forward", "repeat": "1"}]}}
JSON
    cp "$project/examples/dungeon/assets/$1.png" g/assets
}

# put_bat SPRITE [MORE]
put_bat() {
    put g/tenet.yaml <<<$'name: g\nformat: 2\nrequires: [stage]\nscreen: [32, 32]'
    put g/content/a.yaml <<YAML
beings: {bat: {Position: {}, CameraFocus: {}, Sprite: {$1}, ${2:-}}}
scenes: {cave: {bat: {\$being: bat}}}
aspects: {Wardrobe: {sheets: list of asset}}
YAML
    put g/scripts/main.lua <<<'function on_animation_ended(it) print(it.animation .. " ended in " .. tick()) end'
    put_sheet bat 100
}

test_check_knows_the_tags_and_the_frames() {
    put_bat 'sheet: bat.json, animation: flap, width: 16'
    exits 0 check g --strict
    put_sheet bat 100 900
    exits 1 check g
    holds err 'frame 1 of g/assets/bat.json lies outside its image'
    put_bat 'sheet: bat.json, animation: flop'
    exits 1 check g
    holds err "did you mean 'flap'"
    put_bat 'sheet: bat.json, frame: 2'
    exits 1 check g
    holds err 'frames 0 to 1'
    put_bat 'sheet: bat.json, width: 12'
    exits 1 check g
    holds err 'Sprite.width of bat does nothing'
    put_bat 'sheet: bat.json'
    : >g/assets/bat.png
    exits 1 check g
    holds err 'bat.png cannot be used as a picture'
}

test_a_pack_needs_no_source_and_shows_what_a_plain_sheet_does() {
    put_bat 'sheet: bat.png, width: 16, frame: 1'
    exits 0 run g --headless --ticks 20 --screenshot plain.png
    put_bat 'sheet: bat.json, animation: flap'
    exits 0 bake g -o g.pack
    rm -r g
    exits 0 run g.pack --headless --ticks 20 --screenshot packed.png
    holds out 'flap ended in 13'
    cmp plain.png packed.png
}

test_a_script_changes_the_sheet_and_plays_a_tag() {
    put_bat '' 'Wardrobe: {sheets: [hero.json, prices.json]}'
    put_sheet hero 50
    printf '\xff\0 no text' >g/assets/prices.json
    cat >>g/scripts/main.lua <<'LUA'
function on_start()
  find("bat").Sprite.sheet = find("bat").Wardrobe.sheets[1]
  set_animation(find("bat"), "flap")
end
LUA
    exits 0 run g --headless --ticks 20
    holds out 'flap ended in 7'
    exits 0 verify g --ticks 20
}

test_exporting_again_reloads_it() {
    put_bat 'sheet: bat.json, animation: flap'
    open_console g --watch
    send 'tick 3'
    put_sheet bat 50
    send 'tick 5'
    same "$answer" 'flap ended in 7'
    close_console 0
}

test_a_recording_warns_of_other_durations() {
    put_bat 'sheet: bat.json'
    exits 0 run g --headless --ticks 2 --record r.rec
    put_sheet bat 50
    exits 0 run g --headless --replay r.rec
    holds err 'warning:'
}

run_tests
