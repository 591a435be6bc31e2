// Signals and events that wait to be heard, and those who listen.
#ifndef TN_FRAME_MESSAGES_H
#define TN_FRAME_MESSAGES_H

#include "mailbag.h"

typedef struct tn_listening {
    uint64_t id;
    tn_listener_desc desc; // `run` is NULL once it is removed
} tn_listening;

void tn_deliver_signals(tn_realm *realm);
void tn_drain_events(tn_realm *realm);
void tn_forget_ended_listeners(tn_realm *realm);

#endif
