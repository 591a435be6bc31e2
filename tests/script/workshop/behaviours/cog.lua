state = state or { entered = {} }

function rattle(self)
  while true do self.Cog.lean = { coroutine.yield(), math.random() } end
end

function on_spawn(self)
  self:start(rattle, self)
end

function on_update(self)
  publish("Turned", { target = self, by = 1 })
end

function on_turned(self, turned)
  self.Cog.label = ("turned by %d in %d"):format(turned.by, tick())
end

function on_enter(self, entered)
  state.entered[self] = entered
end

function on_destroy(self)
  post("Whistle", { shift = self.Cog.label })
end
