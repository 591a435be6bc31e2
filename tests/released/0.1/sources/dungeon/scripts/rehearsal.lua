-- What the files in tests/ share.
local rehearsal = {}
local press, release

-- Only a test's own file is given the controls, so it hands them over.
function rehearsal.using(...)
  press, release = ...
  return rehearsal
end

function rehearsal.tap(action)
  press(action)
  coroutine.yield()
  release(action)
  coroutine.yield()
end

function rehearsal.move(entity, x, y)
  entity.Position.x, entity.Position.y = x, y
end

-- Gets past the title, clears away everything that could interfere, and stands the hero at a place, facing right.
function rehearsal.begin(x, y)
  rehearsal.tap("attack")
  for monster in query("Awareness") do monster:destroy() end
  wait(0.5)
  local hero = find("hero")
  rehearsal.move(hero, x, y)
  return hero
end

function rehearsal.swing()
  rehearsal.tap("attack")
  wait(0.3)
end

-- The living entities of one being.
function rehearsal.all(being)
  local found = {}
  for entity in query("Position") do
    if entity:being() == being then found[#found + 1] = entity end
  end
  return found
end

-- Waits until `test` holds, and fails with `hope` if that takes longer than `seconds`.
function rehearsal.expect(hope, seconds, test)
  while not test() do
    assert(seconds > 0, "it never happened that " .. hope)
    seconds = seconds - coroutine.yield()
  end
end

return rehearsal
