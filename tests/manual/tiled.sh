# shellcheck shell=bash
before() {
    put cave.tmx <<'XML'
<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16">
  <objectgroup name="things"><object id="12" x="4" y="4"/><object id="13" name="guard" x="8" y="8"/></objectgroup>
</map>
XML
}

after() {
    put game/tenet.yaml <<<'name: game'
    put game/content/cave.tmx <cave.tmx
    put game/content/shapes.yaml <<<'aspects: {Health: {max: number}}'
    put mod/tenet.yaml <<<'name: mod'
    run 'tenet run game mod --headless --ticks 0 --dump - | jq -c "[.worlds.game[] | .name, .components.Health.max]"'
    printed '["guard",40]'
}
