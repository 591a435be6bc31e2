aspects:
  Place: {x: number = 0}
  Engine: {speed: number}
  Hitch: {to: entity, gap: number = 3}

beings:
  truck: {Place: {}, Engine: {speed: 10}, Script: {use: truck.lua}}
  trailer: {Place: {}, Hitch: {}, Script: {use: trailer.lua}}
  # It follows where the one ahead stood when the tick began, so no order can matter.
  patient_trailer: {$prototype: trailer, Script: {use: patient_trailer.lua}}
