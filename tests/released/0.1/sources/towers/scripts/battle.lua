-- The rules of the fight, one sentence a system. `tenet schedule examples/towers` shows their order.

local function length(x, y)
  return math.sqrt(x * x + y * y)
end

-- The point so far along a road, or nil past its end.
local function along(points, distance)
  for i = 2, #points do
    local from, to = points[i - 1], points[i]
    local leg = length(to[1] - from[1], to[2] - from[2])
    if distance <= leg then
      return from[1] + (to[1] - from[1]) * distance / leg, from[2] + (to[2] - from[2]) * distance / leg
    end
    distance = distance - leg
  end
end

-- Creeps follow the road, and one that reaches the keep takes a life.
system({
  name = "Marching",
  reads = { "Path", "Health" },
  writes = { "March", "Position", "Keep" },
  destroys = true,
  run = function(dt)
    local points = find("road").Path.points
    for creep in query("Creep") do
      creep.March.distance = creep.March.distance + creep.March.speed * dt
      local x, y = along(points, creep.March.distance)
      if x then
        creep.Position.x, creep.Position.y = x, y
      else
        resource("Keep").lives = math.max(0, resource("Keep").lives - 1)
        creep:destroy()
      end
    end
  end,
})

-- A loaded tower shoots at whichever creep in range has come furthest.
system({
  name = "Shooting",
  reads = { "Position", "Price", "Health", "March" },
  writes = { "Gun" },
  spawns = true,
  run = function(dt)
    for tower in query("Tower") do
      local gun, at, leader = tower.Gun, tower.Position, nil
      gun.waiting = math.max(0, gun.waiting - dt)
      if gun.waiting == 0 then
        for _, creep in ipairs(within(at.x, at.y, gun.range, "Creep")) do
          if not leader or creep.March.distance > leader.March.distance then
            leader = creep
          end
        end
      end
      if leader then
        gun.waiting = gun.reload
        spawn(gun.shot, at.x, at.y, { Homing = { target = leader } })
      end
    end
  end,
})

-- A shot flies at its target until it arrives, or the target is gone.
system({
  name = "Flying",
  reads = { "Homing" },
  writes = { "Position" },
  publishes = { "Wounded" },
  destroys = true,
  run = function(dt)
    for shot in query("Shot") do
      local target, at, stride = shot.Homing.target, shot.Position, shot.Homing.speed * dt
      local x, y = target and target.Position.x - at.x or 0, target and target.Position.y - at.y or 0
      local gap = length(x, y)
      if gap > stride then
        at.x, at.y = at.x + x * stride / gap, at.y + y * stride / gap
      else
        publish("Wounded", { target = target, damage = shot.Homing.damage })
        shot:destroy()
      end
    end
  end,
})

-- A creep with no health left pays its bounty.
system({
  name = "Wounding",
  reads = { "March" },
  writes = { "Health", "Keep" },
  consumes = { "Wounded" },
  destroys = true,
  run = function()
    for wound in signals("Wounded") do
      local creep = wound.target
      if creep and creep:alive() then
        creep.Health.current = creep.Health.current - wound.damage
        if creep.Health.current <= 0 then
          resource("Keep").gold = resource("Keep").gold + creep.March.bounty
          creep:destroy()
        end
      end
    end
  end,
})
