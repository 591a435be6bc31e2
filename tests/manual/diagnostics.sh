# shellcheck shell=bash
before() {
    put dungeon/tenet.yaml <<<'name: dungeon'
    put dungeon/content/shapes.yaml <<<'aspects: {Health: {max: number = 1}}'
    printf '\n\n\n\n\n\n\n\n\n\n\nbeings:\n  goblin:\n    Health: {mx: 20}\n' >dungeon/content/goblins.yaml
}
