# yaml-language-server: $schema=../editor/content.schema.json

# A scene places beings, and may override any of their fields.
scenes:
  meadow:
    lawn: {$being: lawn}
    caption: {$being: caption}
    hero: {$being: hero, Position: {x: 320, y: 180}}
    near_coin: {$being: coin, Position: {x: 400, y: 180}}
    far_coin: {$being: coin, Position: {x: 150, y: 270}}
    ruby: {$being: ruby, Position: {x: 520, y: 90}}
