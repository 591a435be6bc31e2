#!/bin/bash
# The mistakes that would show only in play: each once, at its line, and an error only in format 2.
# shellcheck source=tests/cli/harness.sh
. "$(dirname "$0")/harness.sh"

manifest=$'name: g\nrequires: [kit]'

# finds CODE PLACE WORDS
finds() {
    put g/tenet.yaml <<<"$manifest"
    exits 0 check g
    same "$(grep -c 'warning:' err)" 1
    grep -q "$2:[0-9]*: warning: .*$3.*\[$1\]" err || fail "there is no $1 at $2 that says '$3'"
    echo 'format: 2' >>g/tenet.yaml
    exits 1 check g
    same "$(grep -c 'error:' err)" 1
}

passes() {
    put g/tenet.yaml <<<"$manifest"
    exits 0 check g --strict
}

# beings LINE...: the first is on line 2.
beings() {
    { echo 'beings:' && printf '  %s\n' "$@"; } | put g/content/a.yaml
}

# put_bmp HEIGHT: four pixels wide, and two high.
put_bmp() {
    printf '%b' 'BM\x4e\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\x04\0\0\0' "$1" '\x01\0\x18\0' \
        '\0\0\0\0\x18\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0' 'abcdefghijklmnopqrstuvwx' | put g/assets/a.bmp
}

test_an_asset_that_does_not_open() {
    local use whole
    mkdir -p g/assets
    for use in 'Sprite: {sheet: a}' 'Sound: {file: a}' 'Label: {font: a}'; do
        beings "a: {$use}" "b: {$use}"
        : >g/assets/a
        finds bad-asset a.yaml:2 empty
        echo 'version https://git-lfs.github.com/spec/v1' >g/assets/a
        finds bad-asset a.yaml:2 LFS
        echo 'OggS and more' >g/assets/a
        finds bad-asset a.yaml:2 'cannot be used'
    done
    put_bmp '\x02\0\0\0'
    for whole in g/assets/a.bmp "$project/examples/dungeon/assets/bat.png" \
        "$(find "$project/examples/dungeon/assets" -name '*.wav' -print -quit)"; do
        if [[ $whole == *.wav ]]; then beings 'a: {Sound: {file: a}}'; else beings 'a: {Sprite: {sheet: a}}'; fi
        cp "$whole" g/assets/a
        passes
        truncate -s -16 g/assets/a
        finds bad-asset a.yaml:2 'cut short'
    done
    exits 1 bake g -o g.pack
    [[ ! -e g.pack ]] || fail "the pack was written"
}

test_frames_and_animations() {
    put_bmp '\xfe\xff\xff\xff' # its rows run from the top
    beings 'a: {Sprite: {sheet: a.bmp, width: 2, frame: 1, animation: go, animations: [{name: go_up, frames: [0, 1]}]}}'
    passes
    beings 'a: {Sprite: {sheet: a.bmp, width: 2}}' "b: {\$prototype: a, Sprite: {frame: 2}}" "c: {\$prototype: b}"
    finds out-of-range a.yaml:3 'frames 0 to 1'
    beings 'a: {Sprite: {sheet: a.bmp, width: 2, animations: [{name: go, frames: [1, 2]}]}}'
    finds out-of-range a.yaml:2 "'go' of a has frame 2"
    beings 'a: {Sprite: {sheet: a.bmp, width: 5}}'
    finds out-of-range a.yaml:2 '4 by 2'
    beings 'a: {Sprite: {sheet: a.bmp, animations: [{name: go, frames: []}]}}'
    finds missing-field a.yaml:2 'no frames'
    beings 'a: {Sprite: {animations: [{name: go, frames: [0]}, {name: go, frames: [1]}]}}'
    finds duplicate-name a.yaml:2 "'go'"
    beings 'a: {Sprite: {sheet: a.bmp, animation: go}}'
    finds unknown-name a.yaml:2 "'go'"
    beings "a: {\$concepts: [Agent], Brain: {state: rest}, Sprite: {animations: [{name: walk, frames: [0]}]}}" \
        "rest: {\$concepts: [State], StateLinks: {links: [{to: stroll}]}}" \
        "stroll: {\$concepts: [State], Sprite: {animation: wlak}}"
    finds unknown-name a.yaml:4 "did you mean 'walk'"
}

test_the_frames_of_a_legend() {
    put_bmp '\x02\0\0\0'
    printf '%s\n' 'scenes:' '  s:' "    \$tiles: {floor: {cell: 2, rows: [ab], legend: {a: {sheet: a.bmp, frame: 1}," \
        '      b: {sheet: a.bmp, frame: 0}}}}' | put g/content/a.yaml
    passes
    sed -i 's/frame: 0/frame: 2/' g/content/a.yaml
    finds out-of-range a.yaml:4 'has frame 2, and its sheet of 4 by 2 has room for 2'
}

test_a_line_that_cannot_be_said() {
    beings 'a: {Dialogue: {lines: [{tag: hi, text: x}, {tag: bye, text: y}, {tag: hi, text: z}]}}' "b: {\$prototype: a}"
    finds duplicate-name a.yaml:2 "'hi'"
    put g/scripts/pick.lua <<<'function on_start() print(#spawn("a").Dialogue.lines) end'
    passes
}

test_an_agent_that_cannot_sense_what_its_states_ask() {
    beings "a: {\$concepts: [Agent], Position: {}, Brain: {state: doze}}" "wake: {\$concepts: [State]}" \
        "doze: {\$concepts: [State], StateLinks: {links: [{to: wake, when: foe_distance < 9}]}}"
    finds missing-field a.yaml:2 "'foe_distance', which has no reading without Awareness"
    sed -i 's/Position: {}/&, Awareness: {}/' g/content/a.yaml
    passes
}

test_a_wrong_meter_is_reported_once_in_play() {
    put g/tenet.yaml <<<"$manifest"
    beings 'a: {Position: {}, Meter: {field: Position.z}}'
    put g/content/s.yaml <<<"scenes: {s: {one: {\$being: a}, two: {\$being: a, Meter: {field: Position.w}}}}"
    put g/scripts/late.lua <<<'function on_start() spawn("a").Meter.field = "Position.v" end'
    exits 0 run g --headless --ticks 3 --screenshot shot.png
    same "$(grep -o "warning: .*no field '.'" err | grep -o "'.'" | sort | tr -d "'\n")" vwz
}

test_bindings() {
    manifest+=$'\ninput: {jump: [left_shift, Keypad 1, pad.south, mouse.left]}'
    passes
    manifest+=$'\naxes: {turn: [[Q, Spcae]]}'
    finds unknown-binding tenet.yaml:4 "did you mean 'Space'"
}

test_meters() {
    beings 'a: {Position: {}, Meter: {field: Position.z}}'
    put g/content/s.yaml <<<"scenes: {s: {one: {\$being: a}, two: {\$being: a}}}"
    finds unknown-field a.yaml:2 Meter.field
    beings 'a: {Position: {}, Meter: {field: Position.x}}'
    finds missing-field a.yaml:2 'no max'
    beings 'a: {Position: {}, Meter: {field: HealthPool.current}}'
    finds missing-field a.yaml:2 Meter.source
    beings 'a: {Position: {}, HealthPool: {}, Meter: {field: HealthPool.current}}'
    passes
    put g/content/s.yaml <<<"scenes: {s: {one: {\$being: a, Meter: {full: Health.max}}}}"
    finds unknown-name s.yaml:1 Meter.full
}

test_aspects_that_need_others() {
    beings 'a: {Position: {}, Projectile: {}}'
    finds missing-field a.yaml:2 'without Velocity and Orientation'
    put g/content/s.yaml <<<"scenes: {s: {one: {\$being: a, Velocity: {}, Orientation: {}}}}"
    passes
    rm g/content/s.yaml
    beings 'a: {Position: {}, StrikeDef: {}}'
    finds missing-field a.yaml:2 'claim Striker'
    beings "a: {\$concepts: [Agent], Position: {}, Brain: {state: roam}}" "roam: {\$concepts: [State], Wander: {}}"
    finds missing-field a.yaml:3 'claim Mobile'
    beings 'a: {Loot: {}}'
    finds missing-field a.yaml:2 HealthPool
    beings 'a: {Position: {}, Collider: {}, Side: {name: heroes}, Trigger: {side: heros}}'
    finds unknown-name a.yaml:2 heros
    beings "a: {\$concepts: [Mobile], Seek: {}}"
    finds missing-field a.yaml:2 Awareness
    put g/scripts/aim.lua <<<'function on_start() local a = spawn("a") a.Seek.target = a end'
    passes
}

test_the_package_that_made_a_mistake_decides_how_grave_it_is() {
    put g/tenet.yaml <<<"$manifest"$'\nformat: 2'
    put mod/tenet.yaml <<<$'name: mod\nrequires: [g, kit]\ninput: {hop: [Spcae]}'
    put mod/content/a.yaml <<<'beings: {a: {Projectile: {}}}'
    exits 0 run g mod --headless --ticks 1
    same "$(grep -c 'warning:' err)" 2
    echo 'format: 2' >>mod/tenet.yaml
    exits 1 run g mod --headless --ticks 1
    same "$(grep -c 'error:' err)" 2
}

test_the_examples_have_no_mistakes() {
    exits 0 check "$project/examples/dungeon" "$project/examples/dungeon_mod" --strict
    exits 0 check "$project/examples/towers" --strict
    exits 0 check "$project/examples/penguins" --strict
}

test_the_platformer() {
    local manifest=$'name: g\nrequires: [platformer, kit]' body="\$concepts: [Body]"
    beings "a: {$body, Jump: {}, WallJump: {}, PlayerInput: {}}" 'tile_class: {Hazard: {}, Slope: {}}'
    passes
    beings 'a: {Position: {}, Jump: {}, Climb: {}}'
    finds missing-field a.yaml:2 'Jump of a does nothing.*claim Body'
    beings "a: {$body, WallJump: {}}"
    finds missing-field a.yaml:2 'without Jump'
    beings "a: {$body, Controlled: {}}"
    finds missing-field a.yaml:2 'steered by PlayerInput'
    beings "a: {$body, Velocity: {}}"
    finds wrong-role a.yaml:2 'write Motion'
    beings "a: {$body, Patrol: {}, Collider: {solid: false}}"
    finds missing-field a.yaml:2 'fall through the ground'
    beings 'a: {Position: {}, Collider: {}, Shuttle: {}, Path: {}}'
    finds missing-field a.yaml:2 'without Platform'
    beings 'a: {Position: {}, CameraLead: {}}'
    finds missing-field a.yaml:2 'without CameraFocus'
    beings "a: {\$concepts: [MovingPlatform]}"
    echo "scenes: {s: {b: {\$being: a}}}" >>g/content/a.yaml
    finds missing-field a.yaml:3 'nothing to go by'
    echo "scenes: {s: {\$tiles: {t: {rows: [x], legend: {x: {class: One-Way}}}}}}" | put g/content/a.yaml
    finds unknown-name a.yaml:1 "did you mean 'one_way'"
}

test_a_game_that_is_itself_called_platformer_keeps_its_own_names() {
    local manifest=$'name: platformer\nrequires: [kit]\ninfer: true'
    beings 'ladder: {Jump: {power: 3}, Motion: {x: 1}, Stride: {x: 1}}'
    passes
    exits 0 run g --headless --ticks 2
}

run_tests
