// What two saves hold, as one tree of places, each with a value from either save.
#ifndef TN_PLAY_DIFF_FACTS_H
#define TN_PLAY_DIFF_FACTS_H

#include "base/buffer.h"
#include "base/interner.h"
#include "base/map.h"
#include "knowledge/value_save.h"

// An index into `facts`. The first is the root: its children are owners, such as entities, and theirs are parts.
typedef uint32_t tn_fact_id;

typedef struct tn_fact {
    tn_fact_id parent;
    uint32_t key;        // among the texts
    uint32_t values[2];  // the same; 0 where that save has no such place
    bool is_bookkeeping; // it is the runtime's own, or a part of something that is
} tn_fact;

// Set the allocator of `spelling`. After memory runs out it takes nothing more.
typedef struct tn_facts {
    TN_ARRAY(tn_fact) facts;
    tn_map by_key;
    tn_interner texts;
    tn_buffer spelling; // the text that is being built
    int side;           // the save that is being read
    bool failed;
} tn_facts;

void tn_facts_free(tn_facts *facts);

// These give the id of a text: what has been built in `spelling`, which is then cleared, or one formatted at once.
uint32_t tn_built_text(tn_facts *facts);
uint32_t tn_fact_text(tn_facts *facts, const char *format, ...) TN_PRINTF(2, 3);

// Notes that the save in hand has this place. With 0 for the value, it is only there to have parts.
tn_fact_id tn_add_fact(tn_facts *facts, tn_fact_id parent, uint32_t key, uint32_t value);
// The same for a place whose differences are listed last.
tn_fact_id tn_add_bookkeeping(tn_facts *facts, tn_fact_id parent, uint32_t key, uint32_t value);
// A value for bytes that are not read in parts.
uint32_t tn_digest_text(tn_facts *facts, uint64_t hash);

// Adds words such as "Bag.items[2] of hero #536870912".
void tn_put_place(tn_buffer *out, const tn_facts *facts, tn_fact_id fact);

// ---- The readers. Each leaves its input damaged if that is unsound. ----

typedef struct tn_fact_reader {
    tn_facts *facts;
    tn_decoder in;
    tn_value_loader values; // for the strings and the descriptions of fields
    uint32_t *quoted;       // the id of each string in quotes, once it has been needed
    bool knows_designs;     // as format 1 does not
} tn_fact_reader;

void tn_read_image_facts(tn_fact_reader *reader);
// The id of the next string, in quotes.
uint32_t tn_read_quoted(tn_fact_reader *reader);
// The fields of a component or a resource, which have marks, or of a message.
void tn_read_field_facts(tn_fact_reader *reader, tn_fact_id whole, const tn_saved_field *shape, bool has_marks);
void tn_read_script_facts(tn_facts *facts, tn_decoder *in);

#endif
