function on_start() rumble(0.5) end
