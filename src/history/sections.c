// The sections of an image: parts that are found by name, so that a feature can add one and leave the rest alone.
#include "loading.h"

#include <string.h>

typedef struct section {
    char name[16];
    void (*write)(tn_runtime *runtime, tn_value_saver *saver); // a section that writes nothing is left out
    void (*read)(tn_loading *loading);                         // once, before the worlds; it changes no state
} section;

static const section sections[] = {
    {"placements", tn_save_placements, tn_load_placements}, {"tiles", tn_save_tiles, tn_load_tiles},
    {"remembered", tn_save_remembered, tn_load_remembered}, {"resting", tn_save_resting, tn_load_resting},
    {"intervals", tn_save_intervals, tn_load_intervals},    {"watched", tn_save_watched, tn_load_watched},
};

void tn_save_sections(tn_runtime *runtime, tn_value_saver *saver) {
    for (size_t i = 0; i < TN_COUNT_OF(sections); i++) {
        tn_encoder image = saver->out;
        saver->out = (tn_encoder){.allocator = image.allocator};
        sections[i].write(runtime, saver);
        tn_encoder part = saver->out;
        saver->out = image;
        saver->out.failed |= part.failed;
        if (part.bytes.count) {
            tn_save_string(saver, sections[i].name);
            tn_encode_block(&saver->out, part.bytes.items, part.bytes.count);
        }
        tn_array_free(part.allocator, &part.bytes);
    }
    tn_save_string(saver, "");
}

void tn_load_sections(tn_loading *loading) {
    bool was_read[TN_COUNT_OF(sections)] = {0};
    for (const char *name; *(name = tn_load_string(&loading->values)->text) && !loading->in.damaged;) {
        tn_decoder part = tn_decode_block(&loading->in);
        size_t i = 0;
        while (i < TN_COUNT_OF(sections) && strcmp(sections[i].name, name) != 0) i++;
        if (i == TN_COUNT_OF(sections)) {
            tn_note_loss(loading, "a section '%s' was saved, which this build of Tenet does not know", name);
            continue;
        }
        tn_decoder rest = loading->in;
        loading->in = part;
        if (!was_read[i]) sections[i].read(loading);
        rest.damaged |= was_read[i] || loading->in.damaged || loading->in.at != loading->in.end;
        was_read[i] = true;
        loading->in = rest;
    }
}
