# shellcheck shell=bash
# The page renames a file that it wrote. It gets its name back, so that the check that it was read can find it.
after() { mv purse/scripts/wealth.lua purse/scripts/money.lua; }
