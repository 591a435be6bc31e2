function on_spawn(self)
  play_sound(self.Noise.sound)
end
