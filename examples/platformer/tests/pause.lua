-- The pause menu stops the fox in mid-air, and lets it go on.
local fox = find("fox")
wait(0.1)
press("jump")
wait(0.1)
press("pause")
wait(0.1)
local height = fox.Position.y
wait(1)
assert(open_menu().title == "Paused" and fox.Position.y == height)
pick(1)
wait_for("Landed")
