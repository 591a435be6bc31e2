name: door
