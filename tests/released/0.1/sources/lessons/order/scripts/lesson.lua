-- Behaviours run in spawn order. Each convoy here is spawned back to front, which is the worst order for it.

local TRAILERS = 5

local function convoy(trailer, with_prerequisites)
  local last = spawn(trailer)
  local behind = last
  for link = 1, TRAILERS do
    local ahead = spawn(link < TRAILERS and trailer or "truck")
    behind.Hitch.to = ahead
    if with_prerequisites then
      behind:grant("After", { entity = ahead })
    end
    behind = ahead
  end
  return { truck = behind, last = last }
end

local function report(how, pair)
  local lag = pair.truck.Place.x - pair.last.Place.x - TRAILERS * pair.last.Hitch.gap
  print(("%-44s the last trailer lags %.2f m"):format(how, math.abs(lag)))
end

function lesson()
  local unordered, ordered, patient = convoy("trailer"), convoy("trailer", true), convoy("patient_trailer")
  wait(1)
  print("A truck pulls five trailers at 10 m/s, at 60 ticks a second.")
  report("Updated back to front:", unordered)
  report("Each one After the one ahead:", ordered)
  report("Reading previous values, in any order:", patient)
  quit()
end

function on_start()
  start(lesson)
end
