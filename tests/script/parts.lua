-- Makes random edits to fields, and the same to plain tables, where a value is copied as it is assigned. It keeps some
-- tables of both in `state` and in a sequence, and goes on editing through those.
local number, word = {}, {words = {"axe", "bow", "cup", "é"}}
local item = {fields = {name = word, count = number, tags = {of = word}}}
local hoard = {
  fields = {
    items = {of = item},
    few = {of = item, capacity = 3},
    grid = {of = {of = number}},
    stats = {keys = {"luck", "attack", "guard"}, of = number},
    chests = {keys = word.words, of = {of = item}},
    floors = {keys = {1, 2, -7, 40}, of = {keys = word.words, of = item}},
    pose = {fields = {way = {axes = 2}, best = item}},
  },
}

local function any(list) return list[math.random(#list)] end

local function keys_of(values)
  local keys = {}
  for key in pairs(values) do keys[#keys + 1] = key end
  return keys
end

local function kind_at(kind, key) return kind.fields and kind.fields[key] or kind.of or number end

local function make(kind)
  if kind == number then return math.random(9) end
  if kind == word then return any(word.words) end
  local made = {}
  for key, field in pairs(kind.fields or {}) do made[key] = make(field) end
  for i = 1, kind.axes or kind.of and math.random(0, 2) or 0 do
    made[kind.keys and any(kind.keys) or i] = make(kind_at(kind))
  end
  return made
end

local function copy(value)
  if type(value) ~= "table" then return value end
  local made = {}
  for key, inner in pairs(value) do made[key] = copy(inner) end
  return made
end

local function show(value)
  if type(value) ~= "table" then return tostring(math.tointeger(value) or value) end
  local texts = {}
  for key, inner in pairs(value) do texts[#texts + 1] = key .. "=" .. show(inner) end
  return "{" .. table.concat(texts, " ") .. "}"
end

local function kind_of(path)
  local kind = hoard
  for key in path:gmatch("%S+") do kind = kind_at(kind, key) end
  return kind
end

local function deeper(real, model, path)
  while math.random(5) > 2 do
    local keys = keys_of(model)
    local key = #keys > 0 and any(keys)
    if not key or type(model[key]) ~= "table" then break end
    real, model, path = real[key], model[key], path .. " " .. key
  end
  return real, model, path
end

local function pick()
  local which, key = math.random(2), any(keys_of(hoard.fields))
  local real = which == 1 and state.owner.Hoard or resource("Vault")
  return deeper(real[key], state.models[which][key], key)
end

-- A new value, or one from another place. A loose table would keep the very one that it is given, so that gets a copy.
local function value_for(kind, is_kept)
  for _ = 1, (kind == number or kind == word) and 0 or 4 do
    local real, model, path = pick()
    if kind_of(path) == kind then return is_kept and copy_of(real) or real, model end
  end
  if is_kept and kind ~= number and kind ~= word then return end
  local made = make(kind)
  return made, made
end

local function assign(real, model, key, kind, is_kept)
  local value, twin = value_for(kind, is_kept)
  if value == nil then return end
  real[key] = value
  if model[key] ~= twin or is_kept then model[key] = copy(twin) end
end

local function in_order(one, other) return show(one) < show(other) end

local function edit_list(real, model, kind, is_kept)
  local count, choice = #model, math.random(8)
  assert(#real == count)
  if choice <= 3 and count < (kind.capacity or 5) then
    local place = math.random(count + 1)
    local value, twin = value_for(kind.of, is_kept)
    if value == nil then return end
    if choice == 1 and place > count then real[place] = value else table.insert(real, place, value) end
    table.insert(model, place, copy(twin))
  elseif count > 0 and choice == 4 then
    local place = math.random(count)
    return table.remove(real, place), table.remove(model, place)
  elseif count > 0 and choice == 5 then
    real[count], model[count] = nil, nil
  elseif count > 1 and choice == 6 and not is_kept then
    local i, j = math.random(count - 1), count
    real[i], real[j] = real[j], real[i]
    model[i], model[j] = copy(model[j]), copy(model[i])
  elseif choice == 7 then
    table.sort(real, in_order)
    table.sort(model, in_order)
  elseif count > 0 then
    assign(real, model, math.random(count), kind.of, is_kept)
  end
end

local function edit(real, model, path, is_kept)
  local kind = kind_of(path)
  if kind.of and not kind.keys then return edit_list(real, model, kind, is_kept) end
  local key = kind.axes and math.random(kind.axes) or any(kind.keys or keys_of(kind.fields))
  if kind.keys and math.random(3) == 1 then
    real[key], model[key] = nil, nil
  else
    assign(real, model, key, kind_at(kind, key), is_kept)
  end
end

local function keep(real, model, path)
  if type(real) == "table" then state.kept[math.random(8)] = {real = real, model = model, path = path} end
end

function meddle()
  local real, model, path = pick()
  for _ = 1, 3 do
    wait(0.1)
    edit(real, model, path, true)
    assert(show(real) == show(model), path)
  end
  again()
end

local function fields_of(component)
  local fields = {}
  for key, value in pairs(component) do fields[key] = value end
  return fields
end

function on_start()
  state = {owner = spawn("hoarder"), kept = {}}
  state.models = {copy(fields_of(state.owner.Hoard)), copy(fields_of(resource("Vault")))}
  state.first = show(state.models[1])
  state.other = spawn("hoarder")
  start(meddle)
end

function on_update()
  for _ = 1, 12 do
    local real, model, path = pick()
    local removed, twin = edit(real, model, path)
    keep(removed, twin, path .. " 1")
    if math.random(3) == 1 then keep(real, model, path) end
    local kept = state.kept[math.random(8)]
    if kept then edit(kept.real, kept.model, kept.path, true) end
  end
  local key = any(keys_of(hoard.fields))
  if math.random(4) == 1 then assign(state.owner.Hoard, state.models[1], key, hoard.fields[key]) end

  assert(show(fields_of(state.owner.Hoard)) == show(state.models[1]))
  assert(show(fields_of(resource("Vault"))) == show(state.models[2]))
  assert(show(fields_of(state.other.Hoard)) == state.first and show(about("hoarder", "Hoard")) == state.first)
  for _, one in pairs(state.kept) do
    assert(show(one.real) == show(one.model), one.path)
    for _, other in pairs(state.kept) do assert((one.real == other.real) == (one.model == other.model)) end
  end
  print("ok")
end
