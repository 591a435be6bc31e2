state = state or { news = 0, sworn = 0 }

function on_update()
  local master, squire, page, clerk = spawn("fellow"), spawn("fellow"), spawn("fellow"), spawn("fellow")
  squire:grant("Sworn", { to = master })
  page:grant("Sworn", { to = squire })
  clerk:grant("Hunts", { whom = page })
  clerk:grant("Roster", { all = { master, clerk, page }, posts = { head = master, pen = clerk } })
  resource("Charter").signed = { state.master or master, clerk }
  if state.master then
    state.sworn = state.sworn + #state.master:linked("Sworn.to") + #state.master:linked("Roster.posts")
    state.master:destroy()
  end
  state.master = master
end

function on_changed()
  state.news = state.news + 1
end

on_granted, on_revoked = on_changed, on_changed
