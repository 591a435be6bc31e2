beings:
  theme: {$concepts: [Audible], Sound: {file: "thème #1.wav"}} # the test copies it from the dungeon
