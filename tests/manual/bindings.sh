# shellcheck shell=bash disable=SC2154 # docs-test sets root and prefix
before() { as_checkout; }

after() {
    # The page says what to call in place of every macro and inline function of the core.
    local name
    while read -r name; do
        grep -qF "\`$name\`" "$root/docs/bindings.md" || fail "docs/bindings.md has no row for $name"
    done < <(echo '#include <tenet/tenet.h>' | cc -E -dD -I "$prefix/include" - |
        grep -oP '^(#define |static inline .*? \*?)\Ktn_\w*[a-z](?=\()')

    # Each function that it names is exported.
    nm -D --defined-only "$prefix/lib/libtenet-core.so" >exported
    while read -r name; do
        grep -qw "$name" exported || fail "libtenet-core.so does not export $name"
    done < <(sed -n '/The function of the same name/{s/ | The.*//p;d}; /with ._by_shape/{s/ | The.*//;s/\(tn_\w*\)/\1_by_shape/gp;d}
        s/^|.* | //p' "$root/docs/bindings.md" | grep -oP '\btn_(?!type)\w+')

    # The binding's structs are laid out as C's are, and an exception fails one frame.
    put check.py <<'PYTHON'
import ctypes, tenet
from falling import Height
print("#include <tenet/tenet.h>")
for name, struct in vars(tenet).items():
    if name.startswith("tn_"):
        members = [member for member, _ in struct._fields_ if member != "rest_"]
        for member in members:
            print(f'_Static_assert(offsetof({name}, {member}) == {getattr(struct, member).offset}, "{member}");')
        fits = "==" if len(members) == len(struct._fields_) else "<="
        print(f'_Static_assert(sizeof({name}) {fits} {ctypes.sizeof(struct)}, "{name}");')
for name in "NUMBER INTEGER FLAG ENTITY RECORD PRECISE UNSIGNED CHARS FIXED_ARRAY".split():
    print(f'_Static_assert(TN_{name} == {getattr(tenet, name)}, "{name}");')

divisors = [0, 1]
def divide(dt, heights): heights[0].metres /= divisors.pop(0)
game = tenet.Game(Height)
game.add_system(divide, writes=[Height], reads=[])
game.start()
game.spawn(Height(1))
assert [tenet.core.tn_single_step(game.runtime).status for _ in range(2)] == [tenet.UNCAUGHT_EXCEPTION, 0]
PYTHON
    run "PYTHONPATH=examples/python python3 -B check.py >layouts.c && cc -fsyntax-only -I '$prefix/include' layouts.c"
    printed 'divide raised ZeroDivisionError'
}
