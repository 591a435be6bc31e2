// Watched components: how they differ from when they were last seen. A value is remembered by its hash, which goes by
// content, so it holds on to nothing in the pool and means the same after a load.
#ifndef TN_WORLD_WATCHING_H
#define TN_WORLD_WATCHING_H

#include "entity_list.h"
#include "tracking.h"

typedef enum tn_news_kind { TN_WAS_GRANTED, TN_WAS_CHANGED, TN_WAS_REVOKED, TN_NEWS_KINDS } tn_news_kind;

// Each function that returns a bool returns false when memory runs out. No news is lost then: it is found again.

// Compares what has been touched. One of the next two must follow.
bool tn_find_news(const tn_world *world, tn_tracker *tracker);

// Tells the news in spawn order, after which it has been seen. `room` is for the sorting.
typedef void tn_news_reader(void *user, tn_news_kind kind, tn_entity entity);
bool tn_tell_news(const tn_world *world, tn_tracker *tracker, tn_entity_list *room, tn_news_reader *tell, void *user);
// Leaves it to be found again, with whatever happens in the meantime.
void tn_put_off_news(const tn_world *world, tn_tracker *tracker);

// Takes every component to have been seen as it is now.
bool tn_see_all(const tn_world *world, tn_tracker *tracker);

static inline uint64_t tn_serial_seen(tn_seen seen) {
    return seen.birth >> TN_SLOT_BITS_;
}

static inline uint32_t tn_tag_seen(tn_seen seen) {
    return (uint32_t)seen.birth & TN_SLOT_MASK_;
}

#endif
