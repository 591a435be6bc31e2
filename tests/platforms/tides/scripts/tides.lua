-- Each tick folds numbers and texts into `state`, to the last bit.
state = state or {sum = 0, slots = {}, owners = {}}

local function fold(...)
  local sum = state.sum
  for _, byte in ipairs{table.concat({...}, " "):byte(1, -1)} do sum = sum * 31 + byte end
  state.sum = sum
end

local function fold_numbers()
  local x, y = 50 * math.random(), 40 * math.random() - 20
  local power = x ^ y
  fold(string.pack("<dd", power, (-x) ^ (y // 1)), power, x % y, math.fmod(y, x), y // 0, -0.0 * x)
  fold(("%.17g %10.3f %e %g %d %x"):format(power, x, y, power, math.mininteger, state.sum))
  fold(("%q %q %a %A"):format(x, 0.5, power, y))
  fold(string.pack("<d", tonumber(("%.15g"):format(power))), tonumber("0x1.8p" .. tick() % 90), 2 ^ 53 | 0)
end

local function fold_nans(zero)
  local nan = zero / zero
  fold("" .. nan .. -nan .. math.huge - math.huge, nan, -nan, math.sqrt(zero - 1), ("x"):gsub("x", {x = -nan}))
  fold(string.pack("<dd", nan, -nan), ("%5.1f %s"):format(nan, -nan))
end

-- Where stock Lua's `#` ends depends on the other keys, and on whether the table came from a save.
local function fold_holes()
  local slots = state.slots
  slots[math.random(40)] = math.random(2) == 1 or nil
  slots["key" .. math.random(30)] = math.random(2) == 1 or nil
  local copy = {}
  for key, value in pairs(slots) do copy[key] = value end
  table.insert(copy, true)
  table.remove(copy)
  fold(#slots, #copy, rawlen(copy), select("#", table.unpack(copy)))
end

-- More than the heap starts with.
local function fold_a_flood()
  local waves = {}
  for i = 1, 300 do waves[i] = ("~"):rep(20000 + i) end
  fold(#table.concat(waves))
end

function on_update()
  fold_numbers()
  fold_nans(0.0)
  fold_holes()
  if tick() % 250 == 0 then fold_a_flood() end
  if tick() % 10 == 0 then state.owners[spawn("buoy", math.random(99), 0)] = tick() end
  for buoy, born in pairs(state.owners) do
    if buoy:alive() then fold(born, buoy.Float.label) else state.owners[buoy] = nil end
  end
end
