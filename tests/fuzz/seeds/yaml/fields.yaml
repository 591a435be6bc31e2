aspects:
  All:
    $storage: sparse
    size: {type: number, min: 1, default: 2, doc: How big, was: bulk}
    most: integer = 3
    now: integer = most
    way: vector = [1, 2, 3]
    drop: ref Item = none
    slots: {type: list, of: {count: integer, owner: entity}, capacity: 3}
components: {Burn: {time: number}}
signals: {Hit: {target: entity}}
concepts: {Hot: [Burn, All]}
beings:
  base: {$abstract: true, $concepts: [Hot], All: {size: {$scale: 1.5}}, Links: {drops: [gem]}}
  chest: &chest
    $prototype: [base, gem]
    All: {slots: [{count: 1, owner: lid}]}
    $children: {lid: {$being: gem, Links: {aim: $owner}}, lock: {$being: none, $parent: lid}}
  twin: {<<: *chest, $was: old, Guess: {n: 1.5, v: [1, 2]}}
---
patches:
  base: {Links: {drops: {$remove: [gem]}}}
  twin: {Guess: $remove, $concepts: {$remove: [Hot]}}
