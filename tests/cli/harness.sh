# shellcheck shell=bash
# What the command's tests share. A test script defines functions named test_*, and ends with run_tests. Each runs in an
# empty folder of its own, with `game`, a small package, to start from.
set -euo pipefail
tenet=$(realpath "$1")
# shellcheck disable=SC2034 # for the tests
project=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
unset DISPLAY WAYLAND_DISPLAY

fail() {
    echo "FAILED in ${FUNCNAME[*]:1}: $1" >&2
    tail -n 20 out err >&2 || true
    exit 1
}

# put FILE: writes standard input there.
put() {
    mkdir -p "$(dirname "$1")"
    cat >"$1"
}

# exits STATUS ARGUMENT...: runs the command, and leaves what it wrote in `out` and `err`.
exits() {
    local status=0
    "$tenet" "${@:2}" >out 2>err || status=$?
    ((status == $1)) || fail "'tenet ${*:2}' exited with $status, and not $1"
}

# holds FILE TEXT
holds() {
    grep -qF -- "$2" "$1" || fail "$1 does not hold '$2'"
}

same() {
    [[ $1 == "$2" ]] || fail "'$1' is not '$2'"
}

# hash_of ARGUMENT...: the last line of a headless run.
hash_of() {
    exits 0 run --headless --hash "$@"
    tail -n 1 out | grep -Ex 'hash: [0-9a-f]{16}' || fail "there is no hash"
}

open_console() {
    mkfifo commands answers
    "$tenet" run --console "$@" <commands >answers 2>err &
    console=$!
    exec 3>commands 4<answers
}

# send LINE [failed]: leaves what the command printed in `answer`.
send() {
    local line
    answer=
    echo "$1" >&3
    while IFS= read -r line <&4; do
        [[ $line != ok && $line != failed ]] || break
        answer+=${answer:+$'\n'}$line
    done
    same "$1: $line" "$1: ${2:-ok}"
}

# close_console STATUS
close_console() {
    local status=0
    exec 3>&-
    wait "$console" || status=$?
    exec 4<&-
    rm commands answers
    same "$status" "$1"
}

put_game() {
    put game/tenet.yaml <<<$'name: game\ninput: {jump: [Space]}'
    put game/content/nest.yaml <<'YAML'
aspects: {Body: {hp: integer = 4, speed: number = 1}}
beings: {rat: {Body: {}}}
scenes: {nest: {mother: {$being: rat}}}
YAML
    put game/scripts/main.lua <<'LUA'
function on_update()
  local body = find("mother").Body
  body.hp = body.hp + math.random(3) + (held("jump") and 100 or 0)
end
LUA
}

run_tests() {
    local name
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    for name in $(compgen -A function test_); do
        mkdir "$work/$name"
        (cd "$work/$name" && put_game)
        (
            cd "$work/$name"
            "$name"
        )
        echo "passed: $name"
    done
}
