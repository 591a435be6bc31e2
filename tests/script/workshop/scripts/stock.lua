local stock = {}

function stock.parts()
  local parts = {}
  for name, count in pairs { tooth = 12, axle = 1 } do parts[#parts + 1] = { name = name, count = count } end
  table.sort(parts, function(one, other) return one.count > other.count end)
  return parts
end

return stock
