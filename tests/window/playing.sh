# shellcheck shell=bash
# play ARGUMENT... starts a game in a window, with its files in $scratch and its process in $game.
scratch=$(mktemp -d)

play() {
    launch "${TENET:-build/tenet}" run "$@"
}

# launch COMMAND...: the same, for any program.
launch() {
    heard=0
    : >"$scratch/output"
    XDG_DATA_HOME=$scratch "$@" >"$scratch/output" 2>&1 &
    game=$!
    trap 'kill $game 2>/dev/null || true; rm -rf "$scratch"' EXIT
}

# Waits for the game to print a line, after the last that was waited for. The limit only ends a test that has failed.
expect() {
    local at
    for _ in {1..300}; do
        if at=$(tail -n +$((heard + 1)) "$scratch/output" | grep -nxFm 1 "$1"); then
            heard=$((heard + ${at%%:*}))
            echo "ok: $1"
            return
        fi
        sleep 0.1
    done
    echo "The game never printed '$1'. It printed:" >&2
    cat "$scratch/output" >&2
    exit 1
}
