# How `choose` and the options look. Sizes are in the screen's units.
aspects:
  MenuStyle:
    font: {type: asset, default: none, doc: The stage's when none}
    size: {type: number, default: 0, min: 0, doc: The height of the entries' font; 0 suits it to the screen}
    place: {type: vector2, default: [0.5, 0.5], min: 0, max: 1, doc: "Where it lies: [0, 0] is top left"}
    width: {type: number, default: 0, min: 0, doc: It grows from this to fit its texts; 0 suits it to the font}
    rows: {type: integer, default: 8, min: 1, max: 1000, doc: A longer menu scrolls}
    text: {type: vector3, default: [0.96, 0.94, 0.91], min: 0, max: 1}
    accent: {type: vector3, default: [1, 0.82, 0.43], min: 0, max: 1, doc: Of the title and the marked entry}
    greyed: {type: vector3, default: [0.47, 0.46, 0.54], min: 0, max: 1}
    panel: {type: vector3, default: [0.08, 0.07, 0.13], min: 0, max: 1}
    border: {type: vector3, default: [0.84, 0.78, 0.67], min: 0, max: 1}
    opacity: {type: number, default: 0.95, min: 0, max: 1, doc: Of the panel and its border}
    corner: {type: number, default: 0.45, min: 0, max: 2, doc: Its radius in heights of the font}
    veil: {type: number, default: 0.4, min: 0, max: 1, doc: How much the game behind it is darkened}
    move_sound: ref Audible = none
    pick_sound: ref Audible = none

beings:
  # A game patches this one, and makes others from it for `style`.
  menu_style:
    MenuStyle: {}
