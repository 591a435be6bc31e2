-- Makes seeded programs out of every kind of statement, and runs them. budget_test.c does so here and in stock Lua.
local seed = 5

local function pick(list)
  seed = seed * 6364136223846793005 + 1
  return list[(seed >> 33) % #list + 1]
end

-- B is a block, E a value, T a test, and L a label's name. `go` is true at times, and never once the fuel is spent.
local statements = {
  "if T then B end", "if T then B else B end", "if T then B elseif T then B elseif T then B end", "if(T)then end",
  "while go() do B end", "while go() and T do B if T then break end B end", "for i = 1, 2 do n = n + i B end",
  "for _, v in ipairs{E, E} do say(v) B end", "repeat B until not go()", "do B end", "do B return E end",
  "repeat local u = E B until u == n or T and go() or not go()", "repeat until 1 ~ 2 & 3 << 1",
  "do ::L:: B if go() then goto L end end", "do ::L:: ; ::L_:: (say)(E) if go() then goto L_ end end",
  "for _ = 1, 2 do if T then goto L end local k = E B say(k) ::L:: ; end", "do goto L do B end ::L:: B end",
  "repeat if T then goto L end do B end ::L:: until not go()",
  "local function f(...) B return ... end say(f(E, E))", "function o.p:m(...) B end o.p:m(E)",
  "do local c <close> = setmetatable({}, {__close = function(...) B end}) B end",
  "say(pcall(function(...) B error(n) end))", "say(pcall(function(...) B return n.x end))",
  "say(coroutine.wrap(function(...) B coroutine.yield(E) end)())",
  "local function tail(...) if go() then return tail(E) end B end tail()",
  "do local _ENV <const> = nil for _ = 1, 2 do n = n + 1 end end",
  "for _ = 1, (function(...) B return 1 end)() do B end", "while (function(...) B end)() and go() do end",
}
local simple = {
  "say(E)", "n = n + 1", "n, o[1] = n * 3 % 101, E", "local w = E say(w)", ";", "--[[ end ]]", "-- do\n", "\n",
  "say'until'", "say[[\nend]]", "local _budget = n say(_budget)", "_budget = n say(_budget_)", "n = #'do';(say)(n)",
  "say(n + 1, n + 2, n + 3, n + 4, n + 5, n + 6, n + 7, n + 8, n + 9, n - 1, n - 2, n - 3, n - 4, n - 5, n - 6)",
}
local values = {"n", "1", "'then'", "n .. ''", "select('#', ...)", "#{n, n}", "n ~ 1", "(function() return n end)()"}
local tests = {"go()", "n % 2 == 0", "not go()", "n > 50 or go()", "true", "nil"}
local endings = {"", " return", " return n;", " -- with no new line", " ::last::", "\nerror('last')\n\n"}

local labels = 0

local function make(form, depth)
  labels = labels + 1
  local label = "l" .. labels
  return (form:gsub("%f[%w][BETL]%f[%W]", function(part)
    if part == "L" then return label end
    if part ~= "B" then return pick(part == "E" and values or tests) end
    local block = {}
    for i = 1, pick{0, 1, 1, 2, 3} do
      block[i] = make(pick(depth > 0 and pick{statements, simple} or simple), depth - 1)
    end
    return table.concat(block, pick{" ", "\n"})
  end))
end

function try()
  local code = "local n, o, say, go = 0, {p = {}}, say, go " .. make("B B B", pick{1, 2, 3}) .. pick(endings)
  local said, fuel = {}, 12
  local globals = setmetatable({}, {__index = _ENV})
  function globals.say(...)
    for i = 1, select("#", ...) do said[#said + 1] = tostring((select(i, ...))) end
  end
  function globals.go()
    fuel = fuel - 1
    return fuel > 0 and fuel % 4 > 0
  end
  local program, problem = load(code, "=program", "t", globals)
  if not program then return "no program: " .. problem end
  globals.say(pcall(program, "a", "b"))
  return code .. " says " .. table.concat(said, " ")
end
