function on_triggered(self, triggered)
  set_animation(self, "open")
  triggered.other.Brain.state = "fox_home"
  emit("HomeReached", {})
end
