#include "fuses.h"

#include <stdio.h>
#include <tenet/tenet.h>

static void burn(tn_step *step) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        Fuse *fuse = tn_write(&batch, Fuse);
        for (int i = 0; i < batch.count; i++) {
            fuse[i].seconds -= batch.dt;
            if (fuse[i].seconds <= 0) tn_publish(step, Burnt, &(Burnt){tn_entity_at(&batch, i)});
        }
    }
}

static void blast(tn_step *step) {
    int count;
    const Burnt *burnt = tn_signals(step, Burnt, &count);
    for (int i = 0; i < count; i++) {
        tn_edit_resource(step, Rubble)->heaps += tn_look(step, burnt[i].target, Charge)->power;
        tn_destroy(step, burnt[i].target);
    }
}

int main(void) {
    tn_log log = tn_log_to(stderr); // as a zeroed log does
    tn_knowledge *knowledge = tn_load_pack(&(tn_pack_desc){.path = "build/fuses.pack", .log = log});
    if (!knowledge) return 1;

    tn_setup *setup = tn_setup_new(&(tn_setup_desc){.knowledge = knowledge, .contract = &content_contract, .log = log});
    tn_add_system(setup, &(tn_system_desc){.name = "Blast", .run = blast, .consumes = TN_TYPES(Burnt),
                                           .reads = TN_TYPES(Charge), .writes = TN_TYPES(Rubble), .destroys = true});
    tn_add_system(setup, &(tn_system_desc){.name = "Burn", .run = burn, .writes = TN_TYPES(Fuse),
                                           .publishes = TN_TYPES(Burnt), .query.role = "Bomb", .parallel = true});
    tn_runtime *runtime = tn_runtime_new(setup); // NULL, and a message, after any mistake above
    if (!runtime) return 1;

    tn_spawn(tn_writer(runtime, NULL), tn_being_of_token(knowledge, being_keg));
    tn_snapshot *before = NULL;
    tn_take_snapshot(runtime, &before);

    for (int frame = 0; frame < 3 * 144; frame++) tn_tick(runtime, 1.0 / 144); // your loop, at your frame rate
    printf("%d heaps\n", tn_resource(tn_reader(runtime, NULL), Rubble)->heaps);

    tn_restore(runtime, before);
    printf("%d after a rewind\n", tn_resource(tn_reader(runtime, NULL), Rubble)->heaps);

    tn_snapshot_free(before);
    tn_runtime_free(runtime);
    tn_knowledge_free(knowledge);
    return 0;
}
