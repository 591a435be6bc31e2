-- Seeded calls of the standard library, most of them well formed. The same file runs in the sandbox and in stock Lua,
-- and `round` describes each call, what it gave or raised, and what became of its arguments.
local seed, events = 11, {}

local function below(count)
  seed = seed * 6364136223846793005 + 1442695040888963407
  return (seed >> 33) % count
end

local function one_of(...) return (select(below(select("#", ...)) + 1, ...)) end

local function several(most, ...)
  local text = ""
  for _ = 1, below(most + 1) do text = text .. one_of(...) end
  return text
end

-- Without what differs on purpose: addresses, the sign of a NaN, the order of keys and the last digits of a float.
local function show(value, depth)
  local kind = math.type(value) or type(value)
  if kind == "float" then return value ~= value and "nan" or ("%.11g"):format(value) .. "f" end
  if kind == "string" then return ("%q"):format((value:gsub(": 0x%x+", ""):gsub("%-nan", "nan"))) end
  if kind == "thread" then return coroutine.status(value) end
  if kind == "function" then return kind end
  if kind ~= "table" then return tostring(value) end
  if depth == 0 then return "{...}" end
  local parts = {}
  for key, item in next, value do parts[#parts + 1] = show(key, 0) .. "=" .. show(item, (depth or 2) - 1) end
  table.sort(parts)
  return "{" .. table.concat(parts, ",") .. "}"
end

local function note(...) events[#events + 1] = show({ ... }) end

-- ---- Arguments, by the letter that stands for each kind ----

local make = {}

function make.i() return one_of(0, 1, 1, 2, 3, 4, 7, -1, -2, -9, 2.0, "2") end
function make.I() return one_of(make.i(), make.i(), 65, 255, 0x20AC, math.maxinteger, math.mininteger) end
function make.n() return one_of(make.i(), 0.5, -0.25, -0.0, 3.75, 100, 1 / 0, -1 / 0, 0 / 0, "0x10") end
function make.s() return several(6, "a", "a", "B", "1", " ", "\0", "\n", "(", ")", "é", "\xff", "%", "z") end
function make.b() return one_of(true, false) end
function make.p()
  return several(4, "a", ".", "%a", "%z", "%Z", "%g", "%c", "%p", "%u", "%l", "%x", "%W", "[%z\1-\31]", "[^%s]", "[a-",
    "(", ")", "()", "(.)", "*", "+", "-", "?", "^", "$", "%b()", "%b", "%f[%w]", "%f[%z]", "%f", "%1", "%0", "%", "\0")
end
function make.r() return one_of(several(3, "x", "%0", "%1", "%2", "%%", "%"), { a = 1, z = {} }, make.f()) end
function make.F() return several(3, "%d", "%5s", "%s", "%.2f", "%g", "%x", "%q", "%%", "%c", "%i", "%", "%y", " ") end
function make.P() return several(3, "<", ">", "b", "B", "i2", "j", "z", "s1", "c2", "x", "!4", "y") end
function make.c() return one_of("return 1, ...", "return x", "x = ", "error('in')", "", "\n\nreturn #nil", "goto a") end
function make.m() return one_of("t", "bt", "b", "") end

function make.l()
  local list = {}
  for i = 1, below(5) do list[i] = below(9) end
  return list
end

function make.M()
  return one_of({ __name = "Named" }, { __name = 5 }, { __metatable = "locked" }, { __mode = "kv" },
    { __tostring = function() return "text" end }, { __tostring = function() return {} end },
    { __len = function() return "long" end }, { __index = { 7, 8, x = 9 } }, { __call = function(_, a) return a end },
    { __pairs = function() return ipairs { "only" } end })
end

local function watched(list)
  return setmetatable({}, {
    __index = function(_, key) note("get", key) return list[key] end,
    __newindex = function(_, key, value) note("set", key, value) list[key] = value end,
    __len = function() note("#") return #list end,
  })
end

function make.t()
  return one_of(make.l(), make.l(), watched(make.l()), { "a", 2.5, "b" }, { 1, {}, x = 1, [true] = 2 },
    setmetatable(make.l(), make.M()))
end

function make.f()
  return one_of(function(...) return ... end, function() end, function() error("raised") end,
    function() error({ 1 }) end, function() error() end, function(...) return nil, select("#", ...) end)
end

-- The body of a coroutine, with something to close.
function make.y()
  local ending, closing = make.f(), make.f()
  return function(...)
    local _ <close> = setmetatable({}, { __close = function(_, problem) note("closed", problem) closing() end })
    return ending(coroutine.yield(...))
  end
end

function make.T()
  local thread = coroutine.create(make.y())
  for _ = 1, below(3) do coroutine.resume(thread) end
  return thread
end

function make.v() return make[one_of("i", "n", "s", "b", "t", "f", "T", "_")]() end
function make._() return nil end

-- ---- Functions whose results are themselves to be called ----

local function steps(...)
  local seen = {}
  for key, value in ... do seen[#seen + 1] = show(key) .. show(value) end
  table.sort(seen)
  return seen
end

local function run(chunk, problem) return problem or { pcall(chunk, 2) } end
local function thrice(go) return { pcall(go, 1) }, { pcall(function() return (go(2)) end) }, pcall(go) end
local function as_is(...) return ... end

-- An exact call gets no stray or missing argument, since what it does with some of those differs on purpose.
local calls = {
  { "assert", "vvv" }, { "error", "vi" }, { "getmetatable", "t", as_is, "exact" },
  { "setmetatable", "tM" }, { "rawequal", "vv" }, { "next", "l", as_is, "exact" },
  { "rawget", "tv" }, { "rawset", "tsv" }, { "rawlen", "t" }, { "select", "ivv" }, { "tonumber", "sI" },
  { "tostring", "v" }, { "tostring", "t" }, { "type", "v" }, { "pcall", "fvv" }, { "xpcall", "ffv" },
  { "ipairs", "t", steps }, { "pairs", "t", steps, "exact" }, { "load", "csmt", run }, { "load", "c", run },
  { "coroutine.close", "T" }, { "coroutine.create", "y" }, { "coroutine.resume", "Tvv" }, { "coroutine.status", "T" },
  { "coroutine.isyieldable", "T" }, { "coroutine.wrap", "y", thrice },
  { "string.byte", "sII" }, { "string.char", "II" }, { "string.find", "spIb" }, { "string.match", "spI" },
  { "string.gmatch", "spI", steps }, { "string.gsub", "sprI" }, { "string.format", "FInI" }, { "string.format", "Fsi" },
  { "string.len", "s" }, { "string.lower", "s" }, { "string.upper", "s" }, { "string.rep", "sis" },
  { "string.reverse", "s" }, { "string.sub", "sII" }, { "string.pack", "Pis" }, { "string.packsize", "P" },
  { "string.unpack", "Psi" },
  { "table.concat", "tsii" }, { "table.insert", "tv" }, { "table.insert", "tIv" }, { "table.remove", "tI" },
  { "table.move", "tiiIt" }, { "table.pack", "vv" }, { "table.unpack", "tii" }, { "table.sort", "l", as_is, "exact" },
  { "utf8.char", "II" }, { "utf8.codepoint", "sIIb" }, { "utf8.codes", "s", steps }, { "utf8.len", "sIIb" },
  { "utf8.offset", "sII" },
  { "math.sin", "n" }, { "math.cos", "n" }, { "math.tan", "n" }, { "math.asin", "n" }, { "math.acos", "n" },
  { "math.atan", "nn" }, { "math.exp", "n" }, { "math.log", "nn" }, { "math.fmod", "nn" }, { "math.floor", "n" },
}

local function try(name, kinds, use, is_exact)
  local library, member = name:match("^(%w+)%.(.+)")
  local count = is_exact and #kinds or math.max(0, #kinds - one_of(0, 0, 0, 0, 1, 1, 2, -1))
  local arguments = {}
  for i = 1, count do
    local is_stray = not is_exact and below(10) == 0 and not name:find("^string%.[fp][oa]")
    arguments[i] = (is_stray and make.v or make[kinds:sub(i, i)] or make.i)()
  end
  events = {}
  local before = show(arguments)
  local called = library and _G[library][member] or _G[name]
  local results = table.pack(pcall(function() return (use or as_is)(called(table.unpack(arguments, 1, count))) end))
  return ("%s %d %s -> %s %s %s"):format(name, count, before, show(results, 3), show(arguments), table.concat(events))
end

function round()
  -- Releases of Lua 5.4 differ in which argument table.remove blames.
  return (try(table.unpack(calls[below(#calls) + 1])):gsub("#%d( to 'called' %(position)", "%1"))
end
