local colony = require "colony"

assert(colony.of(1) and colony.of(0), "one who is alone has a rival")
join(2)
join(4)
wait(0.1)
assert(#colony.all() == 3 and not colony.of(0), "the rival makes way")
assert(colony.of(4).ForPlayer.player == 4)
leave(1)
leave(4)
wait(0.1)
assert(#colony.all() == 2 and colony.of(2) and colony.of(0), "and comes back")
