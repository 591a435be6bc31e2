aspects:
  Nerve:
    value: {type: number, min: 0, max: 1}
  Note: {text: text}
beings:
  courage: {$concepts: [Sensor], Probe: {field: Nerve.value}}
  mind:
    $concepts: [State]
    StateGroup: {default: roost}
    StateLinks:
      links:
        - {to: flee, when: courage < 0.25}
        - {to: roost}
  roost: {$concepts: [State], StateGroup: {parent: mind}, Desirability: {weights: [{sensor: courage, weight: 2}]}}
  flee: {$concepts: [State], StateGroup: {parent: mind}, Desirability: {priority: 3}}
  creature:
    Nerve: {value: 0.75}
  bat: {$prototype: creature, $concepts: [Agent], Brain: {state: mind}}
  "<img src=x onerror=alert(1)>": {Note: {text: "<script>alert(2)</script>"}}
scenes:
  cave:
    first_bat: {$being: bat}
    "<b>sign</b>": {$being: "<img src=x onerror=alert(1)>"}
