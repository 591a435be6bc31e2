// The catalog that these tests read.
#include "sample.h"

#include <tenet/bake.h>

tn_knowledge *bake_sample(tn_allocator allocator) {
    put_scratch_file("game/tenet.yaml", "name: game\ninput: {jump: [Space]}\n");
    put_scratch_file("game/assets/faces/bat.png", "a picture");
    put_scratch_file("game/scripts/start.lua", "print(1)\n");
    put_scratch_file("game/content/a.yaml",
                     "aspects:\n"
                     "  Body: {alive: flag = true, mass: number = 2, edge: stop | wrap = stop}\n"
                     "  Look: {face: asset, say: text}\n"
                     "  Loot: {drops: {type: list, of: {item: ref Item, odds: number = 1}}}\n"
                     "  Aim: {at: entity}\n"
                     "  Ties: {shy: flag = no, sly: flag = yes, way: vector2, foe: ref, prize: ref Item}\n"
                     "concepts: {Item: [Body]}\n"
                     "beings:\n"
                     "  gem: {$concepts: [Item]}\n"
                     "  bat:\n"
                     "    Body: {mass: 5, edge: wrap}\n"
                     "    Look: {face: faces/bat.png, say: eek}\n"
                     "    Loot: {drops: [{item: gem, odds: 0.25}, {item: gem}]}\n"
                     "    Aim: {at: pup}\n"
                     "    $children: {pup: {$being: gem}}\n"
                     "  moth_1: {Body: {}, Look: {face: faces/bat.png, say: hum}, Loot: {}, Aim: {},\n"
                     "           Ties: {way: [1, 2], foe: bat, prize: gem}}\n"
                     "  moth_2: {$prototype: moth_1}\n"
                     "  moth_3: {$prototype: moth_1}\n"
                     "  idle: {$concepts: [State], StateLinks: {links: [{to: idle, when: state_time > 1}]}}\n"
                     "scenes: {cave: {$tiles: {floor: {rows: [ab], legend: {a: {}, b: {}}}}, first: {$being: bat}}}\n");
    tn_knowledge *knowledge = tn_bake(&(tn_bake_desc){
        .paths = (const char *[]){"game"}, .path_count = 1, .allocator = allocator, .log = tn_log_to(stderr)});
    assert_non_null(knowledge);
    return knowledge;
}
