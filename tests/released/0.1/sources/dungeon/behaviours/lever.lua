local reach = require "reach"

local function throw(self)
  if self.Lever.thrown then return end
  self.Lever.thrown = true
  self.Sprite.frame = self.Sprite.frame + 1
  play_sound("clang")
  post("LeverThrown", { door = self.Lever.door })
end

function on_hurt(self)
  throw(self)
end

function on_update(self)
  if pressed("use") and reach.includes(self) then throw(self) end
end
