function on_spawn(self)
  resource("Journey").coins_seen = resource("Journey").coins_seen + 1
end

function on_destroy(self)
  play_sound("chime")
  spawn("sparkle", self.Position.x, self.Position.y)
end
