# A mod would say this, in a package of its own. It reaches every variant that does not set its own speed.
patches:
  grunt: {Legs: {speed: {$add: 10}}}
