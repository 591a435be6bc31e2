-- Compares what scripts are given with what the annotations, the manual and the linter's settings say. It runs in stock
-- Lua, and returns a line for each difference.
--
-- `real` has sets of names: `functions` such as "spawn", "math.pow" and "Entity:alive", `callbacks` and `system_keys`.
local real, annotations, manual, linter = ...
local differences = {}

local function differ(format, ...)
  differences[#differences + 1] = format:format(...)
end

local function set_of(text, pattern)
  local set = {}
  for name in text:gmatch(pattern) do set[name] = true end
  return set
end

local function compare(names, said, speaker)
  assert(next(names) and next(said), speaker)
  for name in pairs(names) do
    if not said[name] then differ("%s lacks %s", speaker, name) end
  end
  for name in pairs(said) do
    if not names[name] then differ("%s has %s, which scripts do not", speaker, name) end
  end
end

local function section(title)
  return assert(manual:match("\n## " .. title .. "\n(.-)\n## "), title)
end

-- Whether a build of Lua has these depends on how it was compiled.
local older = set_of("math.pow math.atan2 math.log10 math.frexp math.ldexp", "%S+")

local function is_stock(name)
  local library, member = name:match("^(%w+)%.(.+)")
  return not older[name] and (library and _G[library][member] or _G[name]) ~= nil
end

local own = {}
for name in pairs(real.functions) do own[name] = not is_stock(name) or nil end

local function check_annotations()
  compare(own, set_of(annotations, "\nfunction ([%w_.:]+)%("), "the annotations")
  local system = annotations:match("@class tenet.System\n(.-)\n\n")
  compare(real.system_keys, set_of(system, "@field ([%w_]+)"), "the annotation of a system")
end

local function check_manual()
  local called = {}
  for name in manual:gsub("```.-```", ""):gmatch("`([%w_.:]+) ?[({\"]") do
    name = name:gsub("^e:", "Entity:")
    called[name] = not is_stock(name) and not name:find("^on_") or nil
  end
  compare(own, called, "the manual")
  local keys = section("Systems and sensors"):match("The keys are (.-)%.")
  compare(real.system_keys, set_of(keys, "`([%w_]+)`"), "the manual's keys of a system")

  local callbacks = set_of(section("Files and callbacks"), "`(on_[%w_]+)%(")
  callbacks.on_door_opened, callbacks.on_touch = nil, nil -- its examples of a message's
  compare(real.callbacks, callbacks, "the manual's table of callbacks")

  local removed = section("The same result in every run") .. section("The sandbox")
  for name in pairs(_G) do
    if not real.functions[name] and name ~= "_G" and not removed:find("`" .. name .. "`", 1, true) then
      differ("the manual does not say that %s is removed", name)
    end
  end
end

local function check_linter()
  local settings = { stds = {}, files = {} }
  assert(load(linter, "=.luacheckrc", "t", settings))()
  local known, globals = {}, {}
  for _, list in ipairs { settings.stds.tenet.read_globals, settings.files["**/tests/*.lua"].read_globals } do
    for key, value in pairs(list) do
      if type(key) == "number" then known[value] = true end
      for _, field in ipairs(value.fields or {}) do known[key .. "." .. field] = true end
    end
  end
  for name in pairs(own) do globals[name] = not name:find(":") or nil end
  compare(globals, known, ".luacheckrc")
end

check_annotations()
check_manual()
check_linter()
table.sort(differences)
return table.concat(differences, "\n")
