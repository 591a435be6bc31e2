# Uses much of the script API within three ticks, and leaves a sequence in each kind of wait. It plays alone or as a mod.
name: workshop
version: 1.0.0
format: 1
