function on_start()
  print("A patch adds 10 to the grunt's speed of 40, and reaches all its variants but the scout, who sets his own.")
  for _, name in ipairs(beings("Monster")) do
    local health, legs = of(name, "Monster", "Health"), of(name, "Monster", "Legs")
    print(("%-8s health %d, speed %g"):format(name, health.max, legs.speed))
  end
  print("To see each line that shaped a value: tenet show examples/lessons/variants --why captain")
  quit()
end
