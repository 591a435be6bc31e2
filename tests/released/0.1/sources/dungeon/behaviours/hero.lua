function on_hurt()
  play_sound("ouch")
  publish("CameraShake", { strength = 3, seconds = 0.25 })
end

-- She blinks for as long as a hit has made her safe.
function on_update(self)
  local is_blinking = self.Vulnerability.recovering > 0 and tick() % 8 < 4
  self.Sprite.opacity = is_blinking and 0.4 or 1
end

function on_collected(self, collected)
  local prize = of(collected.item, "Treasure", "Prize")
  play_sound(prize.sound)
  self.Adventurer.coins = self.Adventurer.coins + prize.coins
  if prize.vigour > 0 then
    self.HealthPool.max = self.HealthPool.max + prize.vigour
    self.HealthPool.current = self.HealthPool.max
  end
  if prize.wins then post("GameOver", { won = true }) end
end

function on_death()
  play_sound("dirge")
  post("GameOver", { won = false })
end
