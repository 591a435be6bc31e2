# What can fill the slots. law/ supplies the callbacks. A runner that lacks a behaviour's data is granted it.
beings:
  keyboard: {$concepts: [Behaviour]}
  haunting: {$concepts: [Behaviour], Haunt: {}}
  following: {$concepts: [Behaviour], Follow: {}}
  running: {$concepts: [Behaviour], Forces: {run_speed: 360, jump_speed: -820, gravity: 2200}}
  posing: {$concepts: [Behaviour], Gait: {frames: 8, frame_rate: 14}}
