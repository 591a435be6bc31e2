// Ending the links whose targets have died.
#include "runtime.h"

#include "world/links.h"

// Of the shapes that have a link with this rule, or of all for 0.
static void index_links(tn_runner *runner, uint32_t when_gone) {
    tn_world *world = &runner->world;
    // Outside a step, the program may still hold what it was lent.
    tn_loans loans = world->in_step && !runner->is_in_callback_scope ? TN_LOANS_HAVE_ENDED : TN_LOANS_STAND;
    for (const tn_link_field *link = world->links.items; link < world->links.items + world->links.count; link++) {
        tn_tracker *tracker = world->homes[link->shape.id].tracker;
        if (tracker && (link->when_gone & when_gone) == when_gone && !tn_index_links_of(world, tracker, loans))
            world->out_of_memory = true;
    }
}

// Nothing is revoked until no more is to be destroyed, since that might take away a link that would have destroyed.
// The other links wait unread too, or a list that names all of a long chain would be read again at each death.
bool tn_end_dead_links(tn_runner *runner, tn_farewell farewell) {
    tn_world *world = &runner->world;
    if (!world->links.count) return false;
    index_links(runner, TN_FIELD_GONE_DESTROYS);
    if (tn_destroy_bereaved(world, &runner->selected, farewell)) return true;
    index_links(runner, 0);
    tn_clear_bereaved(world, &runner->selected);
    index_links(runner, 0);
    for (const tn_link_field *link = world->links.items; link < world->links.items + world->links.count; link++) {
        if (world->homes[link->shape.id].storage != TN_NOT_STORED) continue;
        uint8_t *resource = runner->resources + runner->runtime->facts[link->shape.id].resource_offset;
        if (!tn_drop_dead_links(world, link, resource)) world->out_of_memory = true;
    }
    return false;
}
