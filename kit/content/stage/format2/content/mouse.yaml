aspects:
  # While any entity has this, the window hides the pointer and keeps it, so mouse.dx and mouse.dy meet no edge.
  HoldsMouse: {}
