# shellcheck shell=bash
before() {
    put cave.tmx <<'XML'
<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16">
  <properties><property name="weather" value="rain"/></properties>
  <objectgroup name="things">
    <object id="12" x="4" y="4"/>
    <object id="13" name="guard" x="8" y="8"><properties><property name="greeting" value="Halt"/></properties></object>
  </objectgroup>
</map>
XML
    put game/tenet.yaml <<<$'name: game\nformat: 2'
    put game/content/cave.tmx <cave.tmx
    put game/content/shapes.yaml <<<'aspects: {Health: {max: number}}'
}

after() {
    put mod/tenet.yaml <<<'name: mod'
    run 'tenet run game mod --headless --ticks 0 --dump - | jq -c "[.worlds.game[] | .name, .components.Health.max]"'
    printed '["guard",40]'
    run 'jq -c ".[] | select(.name == \"Health\") | [.members[].name]" editor/propertytypes.json'
    # shellcheck disable=SC2016 # the member's own name
    printed '["$from_content","max"]'
}
