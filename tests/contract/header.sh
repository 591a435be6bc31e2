#!/bin/sh
# header.sh COMPILER INCLUDE_FOLDER GENERATED_FOLDER
#
# Each misuse of a generated header must fail to compile, with no -Werror, where its sound twin compiles.
set -u
compiler=$1 include=$2 generated=$3 failures=0

compile() {
    printf '#include "proving_ground.h"\n#include <tenet/tenet.h>
void use(const tn_knowledge *k, tn_being any, Script *script, tn_step *step, tn_entity self) { %s; }\n' "$1" |
        "$compiler" -std=c17 -fsyntax-only -I "$include" -I "$generated" -x c - 2>&1
}

# refuses SOUND WRONG WORDS
refuses() {
    if ! said=$(compile "$1"); then
        echo "does not compile: $1: $said"
    elif said=$(compile "$2"); then
        echo "compiles: $2"
    elif ! echo "$said" | grep -q "error.*$3"; then
        echo "fails without naming $3: $2: $said"
    else
        return
    fi
    failures=$((failures + 1))
}

refuses 'tn_being_of_token(k, being_goblin)' 'tn_being_of_token(k, being_gobiln)' being_gobiln
refuses 'tn_ref(k, Living, being_goblin)' 'tn_ref(k, Living, being_crate)' being_crate_claims_Living
refuses 'script->use = tn_as(k, Behaviour, any)' 'script->use = tn_as(k, Living, any)' Living_ref
refuses 'tn_of(k, tn_as(k, Living, any), Living, Health)' 'tn_of(k, tn_as(k, Breakable, any), Living, Health)' ''
refuses 'tn_of(k, tn_as(k, Mover, any), Mover, Velocity)' 'tn_of(k, tn_as(k, Mover, any), Mover, Health)' \
    Mover_reveals_Health
refuses 'tn_about(k, any, Velocity)' 'tn_about(k, any, Health)' Health_is_unambiguous
refuses 'tn_edit(step, self, Health)->hp = 1' 'tn_look(step, self, Health)->hp = 1' ''
refuses 'tn_spawn(step, any)' 'tn_destroy(step, any)' ''
exit "$failures"
