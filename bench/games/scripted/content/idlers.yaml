aspects:
  Health: {current: integer = 70, max: integer = 100}

beings:
  idler: {Health: {}, Script: {use: idle.lua}}
