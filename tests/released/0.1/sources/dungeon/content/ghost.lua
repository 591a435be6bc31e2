-- A being may be written in Lua. Its functions become its behaviour.
local ghost = {
  ["$prototype"] = "monster",
  HealthPool = { max = 30 },
  MovementProfile = { speed = 30, acceleration = 80 },
  Shyness = {},
  Awareness = { range = 90 },
  Wander = { pace = 0.7, rest = 0 },
  Seek = { pace = 0.8 },
  Sprite = {
    sheet = "ghost.png",
    opacity = 0.85,
    animations = {
      { name = "idle", frames = { 0, 1 }, rate = 3 },
      { name = "blush", frames = { 2, 3 }, rate = 8 },
    },
  },

  on_touch = function(self, touch)
    if self.Flee or not touch.other or not touch.other.Adventurer then return end
    publish("Hit", { target = touch.other, source = self, damage = 6 })
    play_sound("giggle")
    set_animation(self, "blush")
    self:grant("Flee")
    self.Shyness.left = self.Shyness.seconds
  end,

  on_update = function(self, dt)
    if not self.Flee then return end
    self.Shyness.left = self.Shyness.left - dt
    if self.Shyness.left > 0 then return end
    self:revoke("Flee")
    set_animation(self, "idle")
  end,
}

return {
  aspects = { Shyness = { seconds = "number = 1.2", left = "number = 0" } },
  beings = { ghost = ghost },
}
