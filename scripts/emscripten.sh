# shellcheck shell=sh
# Sourced by each script that may call emcc. Debian's is made for Debian's own node and Python, which may not be the
# first on the path. Another node does not know where its modules are, and another Python compiles it anew at each call.
export NODE_PATH=/usr/share/nodejs
[ ! -x /usr/bin/python3 ] || export EMSDK_PYTHON="${EMSDK_PYTHON:-/usr/bin/python3}"
