# shellcheck shell=bash disable=SC2154
before() {
    put game/tenet.yaml <<<$'name: game\nformat: 2\nrequires: [stage]'
    put game/assets/hero.json <<'JSON'
{"frames": [{"frame": {"x": 32, "y": 0, "w": 16, "h": 16}, "duration": 100},
            {"frame": {"x": 48, "y": 0, "w": 16, "h": 16}, "duration": 400}],
 "meta": {"image": "hero.png", "frameTags": [{"name": "run", "from": 0, "to": 1, "direction": "forward"}]}}
JSON
    cp "$root"/examples/dungeon/assets/{hero,bat}.png game/assets
}
