# The game that `make export-test` plays with keys. It prints what reaches it.
name: probe
title: '</title><img src=x onerror=alert(1)> "{{stamp}}" &amp; 遊び'
format: 2
requires: [stage]
input:
  jump: [Space, mouse.left, pad.south]
  save: [S]
  load: [L]
  delete: [D]
  tell: [I]
  fall: [F]
  leave: [Q]
