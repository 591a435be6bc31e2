#!/bin/sh
# field_types.sh ROOT
#
# Fails where a new field type could be forgotten in silence: in a switch on types that the compiler cannot check,
# because it has a default or is not on the enum, and in an array by type outside the table.
set -eu
cd "$1"

types=$(sed -n 's/^ *X(\(TN_[A-Z0-9_]*\),.*/\1/p' src/knowledge/field_types.h | paste -s -d '|' -)

# The format puts a switch and its labels at one indent.
hidden_cases() {
    awk -v types="($types)" '
        { indent = match($0, /[^ ]/) }
        /^ *switch \(/ { is_sound[indent] = /\(tn_field_type\)/; is_on_types[indent] = is_reported[indent] = 0 }
        /^ *default:/ { is_sound[indent] = 0 }
        $0 ~ "^ *case " types ":" { is_on_types[indent] = 1 }
        is_on_types[indent] && !is_sound[indent] && !is_reported[indent]++ {
            print FILENAME ":" FNR ": a switch on field types must be on a (tn_field_type), and have no default"
        }
        $0 ~ "\\[" types "\\] *=" { print FILENAME ":" FNR ": what goes by field type belongs in the table" }
    ' "$@"
}

for control in 'switch ((tn_field_type)type) {\ncase TN_FLAG: break;\ndefault: break;\n}' \
    'switch (field->type) {\ncase TN_FLAG: break;\n}' 'names[] = {[TN_FLAG] = "flag"};'; do
    printf '%b\n' "$control" | hidden_cases | grep -q . || {
        echo "the check did not find the fault in: $control"
        exit 1
    }
done

# shellcheck disable=SC2046 # our files have plain names
found=$(hidden_cases $(find src kit hosts cli tools -name '*.[ch]'))
[ -z "$found" ] || {
    echo "$found"
    exit 1
}
