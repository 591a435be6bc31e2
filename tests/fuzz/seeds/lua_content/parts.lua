return {
  beings = {
    a = { Parts = { at = { x = 1 }, age = 1 / 3, tint = "#f00", ranks = { { a = "gem" }, { b = "gem" } } } },
    b = { ["$prototype"] = "a", Parts = { age = "$remove", ranks = { [-4] = {}, [2] = "$remove" } } },
  },
}
