-- The title and the pause menu. Each is a sequence, since `choose` waits for the player.

local SLOT = "game"

local function has_save()
  for _, save in ipairs(list_saves()) do
    if save.name == SLOT then return true end
  end
  return false
end

-- The game goes on behind it. To hold the game still, call `suspend`, as the pause menu does.
function title_menu(selected)
  local can_continue = has_save()
  local choice = choose{ title = "new_game", selected = selected or (can_continue and 2 or 1),
    "New game", { "Continue", enabled = can_continue }, "Options", "Quit" }
  if choice == 1 then return end
  if choice == 2 then load_game(SLOT) end
  if choice == 3 then show_options() end
  if choice == 4 then quit() end
  -- The menu waits beneath the options, and is still there if the load fails.
  again(choice)
end

function pause_menu(selected)
  suspend(true)
  local choice = choose{ title = "Paused", cancel = true, selected = selected, "Resume", "Save", "Options", "Quit" }
  if choice == 2 then save_game(SLOT, "Score: " .. resource("Score").points) end
  if choice == 3 then
    show_options()
    again(choice)
  end
  if choice == 4 then quit() end
  suspend(false)
end

function on_start()
  start(title_menu)
end

-- While a menu is open it has the keys, so this cannot open a second.
function on_update()
  if pressed("pause") then start(pause_menu) end
end

function on_save_failed()
  find("caption").Label.text = "The game could not be saved."
end

function on_load_failed()
  find("caption").Label.text = "The saved game could not be loaded."
end
