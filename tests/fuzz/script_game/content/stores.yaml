records:
  Crate: {name: text = nails, way: {type: vector2, default: [0, 0]}, tags: list of text}
aspects:
  Store: {crates: list of Crate, few: {type: list, of: Crate, capacity: 9}, staff: list of link}
resources:
  Ledger: {shelves: {type: map, key: integer, of: map of Crate}}
beings:
  store: {Store: {crates: [{}, {tags: [old]}], few: [{}]}}
