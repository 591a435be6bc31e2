# Takes tests/script/workshop as a mod, so that it plays in format 2, and keeps tables that are edited in place.
name: stores
format: 2
