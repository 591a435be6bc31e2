// Messages to one peer and from it, whole and in order, over packets that may be lost, repeated and reordered.
//
//     packet   TN_STREAM_PACKET, the sender's time, the receiver's time given back, the host's clock, how much of the
//              other stream has come and whether it has a gap, where these bytes lie in the stream, and the bytes
//
// A packet with little news repeats the bytes before it, so that ordinary input outlives a loss with no round trip.
#ifndef TN_ONLINE_CHANNEL_H
#define TN_ONLINE_CHANNEL_H

#include "protocol.h"

enum { TN_MOST_EARLY_SPANS = 32 };

typedef struct tn_stream_span {
    uint64_t start, end;
} tn_stream_span;

typedef struct tn_outflow {
    tn_encoder queue; // the stream from `start` on
    uint64_t start, acknowledged, cursor, furthest;
    bool has_gap; // as the peer last saw it
    double allowance, flushed_at, sent_at, rewound_at, advanced_at;
} tn_outflow;

typedef struct tn_inflow {
    tn_bytes bytes; // the stream from `start` on, with holes after `received`
    uint64_t start, read, received, furthest;
    tn_stream_span early[TN_MOST_EARLY_SPANS]; // what has come beyond a hole, in no order
    int early_count;
    bool owes_answer;
} tn_inflow;

// Set the queue's allocator and `most_unread`. Once memory has run out, the queue has `failed`.
typedef struct tn_channel {
    tn_outflow out;
    tn_inflow in;
    uint32_t most_unread; // bytes that the peer can make this one keep
    bool has_heard;
    uint16_t their_time; // in milliseconds, when they sent the newest packet so far
    double heard_at;
    double round_trip; // 0 until it is known
} tn_channel;

void tn_free_channel(tn_channel *channel);

// `body` may be NULL for an empty one.
void tn_write_message(tn_channel *channel, int kind, const void *body, size_t size);
// One whose body is these two numbers.
void tn_write_pair(tn_channel *channel, int kind, uint64_t first, uint64_t second);
// Bytes that the peer may not have yet.
uint64_t tn_backlog(const tn_channel *channel);
// Sends the packets that are due, each in one write. Times are in seconds. `clock` is passed on as it is.
void tn_flush_channel(tn_channel *channel, double now, uint64_t clock, tn_output packets);

// Takes a stream packet, after its first byte. A malformed one changes nothing, and gives false. `clock` gets the
// sender's, or 0 if a newer packet has come before.
bool tn_take_packet(tn_channel *channel, double now, tn_decoder packet, uint64_t *clock);

typedef struct tn_peer_message {
    int kind;
    tn_decoder body; // good until the next packet is taken
    uint32_t size;   // in the stream
} tn_peer_message;

// False until all of the next message has come. It stays the next until it is passed.
bool tn_peek_message(const tn_channel *channel, tn_peer_message *message);
void tn_pass_message(tn_channel *channel, const tn_peer_message *message);

#endif
