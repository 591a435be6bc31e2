function on_spawn()
  print(tick(), "The coin first acts in the tick after it was spawned.")
  quit()
end
