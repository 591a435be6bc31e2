name: roaming
version: 1.0.0
format: 2
tick_rate: 64 # so that floats hold every place exactly, and the rival, in doubles, reaches the same ones
