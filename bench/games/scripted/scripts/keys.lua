local prices = {}
for i = 1, 1000 do prices["item" .. i] = i end

function sum_prices()
  local sum = 0
  for _ = 1, 100 do
    for _, price in pairs(prices) do sum = sum + price end
  end
  return sum
end
