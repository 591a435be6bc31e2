return {
  aspects = { Float = { depth = "number = 1", label = "text = new" } },
  beings = { buoy = { Position = {}, Float = { depth = 1.1 ^ 7.3 }, Script = { use = "bob.lua" } } },
}
