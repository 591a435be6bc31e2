# shellcheck shell=bash
before() {
    put dungeon/tenet.yaml <<<'{name: dungeon, scene: cellar}'
    put night_mode/tenet.yaml <<<'name: night_mode'
    put hard_mode/tenet.yaml <<<'name: hard_mode'
    put hard_mode/content/goblins.yaml <<<$'patches:\n  goblin: {Health: {max: 20}}'
}

after() {
    run 'tenet show dungeon --why "rat king"; tenet show dungeon --why captain'
    printed $'Health.max = 12\nLoot.drops = ["ruby", "ruby"]\nHealth.now = 24'
    run 'tenet run dungeon night_mode --headless --ticks 0 --dump - |
        jq -r "[.worlds.game[] | .name, .components.Mover.speed] | join(\" \")"'
    printed 'boss 56 second 56'
}
