#!/bin/sh
# one_seam.sh NM FOLDER...
#
# Fails if a library that was built in one of the folders opens, lists or changes a file other than through a
# tn_file_system. Only the disk's own two files may.
set -eu
nm=$1
shift

system='f?open|openat|freopen|creat|[lf]?x?stat|fx?statat|statx|f?access(at)?|(fd)?opendir|scandir|n?ftw|glob|realpath'
system="$system|readlink|rename(at)?|remove|unlink(at)?|mkdir(at)?|rmdir|chmod|chdir|truncate|tmpfile|mk[sd]temp"
others='SDL_(IOFromFile|LoadFile|SaveFile|LoadWAV|LoadBMP|LoadPNG|SaveBMP|SavePNG)|stbi_(load|info|write_png)'
others="$others|luaL_loadfilex|luaopen_(io|os|package)|luaL_openlibs|gzopen"

symbols=$(find "$@" -name 'libtenet_*.a' -exec "$nm" --undefined-only --print-file-name {} +)
calls=$(echo "$symbols" | grep -E " U (__)?($system|$others)(64)?(_2|_chk)?\$")
echo "$calls" | grep -q ':posix\.c\.o: .*fopen' || {
    echo "the check did not find the disk's own call of fopen"
    exit 1
}
found=$(echo "$calls" | grep -vE 'libtenet_base\.a:(disk|posix)\.c\.o:' || true)
[ -z "$found" ] || {
    printf 'these go round the file system:\n%s\n' "$found"
    exit 1
}
