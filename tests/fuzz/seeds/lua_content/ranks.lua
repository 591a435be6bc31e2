local beings = { --[[ a note ]]
  ghost = { ["$prototype"] = "gem", Links = { way = { 0.1, 2 }, drops = { "gem" } }, on_touch = function() end },
}
for rank = 1, 3 do
  beings["ghost_" .. rank] = { ["$prototype"] = 'ghost',
    Stats = { hp = { ["$add"] = rank }, say = [[a"b]], lit = true } }
end
return { beings = beings, scenes = { cave = { first = { ["$being"] = "ghost_1" } } } }
