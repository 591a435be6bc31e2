// A reliable stream each way: acknowledgements, repeats, and the time that a round trip takes.
#include "channel.h"

#include <math.h>
#include <string.h>

enum { LONGEST_HEADER = 40, MOST_PAYLOAD = TN_MOST_PACKET_BYTES - LONGEST_HEADER };
enum { PADDED_PAYLOAD = 32, WINDOW = 64 * 1024, PACKETS_IN_A_BURST = 16, BURSTS_A_SECOND = 60 };
enum { HAS_GAP = 1, HAS_ECHO = 2, FLAG_BITS = 2, LONGEST_ROUND_TRIP = 5000 };

static const double heartbeat = 0.1;

static uint64_t least(uint64_t one, uint64_t other) {
    return one < other ? one : other;
}

static uint16_t milliseconds(double seconds) {
    return (uint16_t)(uint64_t)(seconds * 1000);
}

// Forgets the first `count` bytes, but only once they are half of all, so that a long stream is not moved each time.
static uint32_t trim(tn_bytes *bytes, uint64_t count) {
    if (!count || count < bytes->count / 2) return 0;
    bytes->count -= (uint32_t)count;
    memmove(bytes->items, bytes->items + count, bytes->count);
    return (uint32_t)count;
}

void tn_free_channel(tn_channel *channel) {
    tn_array_free(channel->out.queue.allocator, &channel->out.queue.bytes);
    tn_array_free(channel->out.queue.allocator, &channel->in.bytes);
}

// ---- Sending ----

void tn_write_message(tn_channel *channel, int kind, const void *body, size_t size) {
    tn_encode(&channel->out.queue, (uint64_t)kind);
    if (kind >= TN_INPUT_MESSAGE) tn_encode_block(&channel->out.queue, body, size);
}

// As tn_encode, into room that the caller has.
static uint8_t *put_number(uint8_t *at, uint64_t number) {
    for (; number >= 0x80; number >>= 7) *at++ = (uint8_t)(number | 0x80);
    *at = (uint8_t)number;
    return at + 1;
}

static uint8_t *put_time(uint8_t *at, unsigned time) {
    at[0] = (uint8_t)time;
    at[1] = (uint8_t)(time >> 8);
    return at + 2;
}

void tn_write_pair(tn_channel *channel, int kind, uint64_t first, uint64_t second) {
    uint8_t body[LONGEST_HEADER];
    tn_write_message(channel, kind, body, (size_t)(put_number(put_number(body, first), second) - body));
}

uint64_t tn_backlog(const tn_channel *channel) {
    return channel->out.start + channel->out.queue.bytes.count - channel->out.acknowledged;
}

static void send_span(const tn_channel *channel, double now, uint64_t clock, tn_stream_span span, tn_output packets) {
    const tn_inflow *in = &channel->in;
    uint8_t packet[TN_MOST_PACKET_BYTES] = {TN_STREAM_PACKET};
    uint8_t *at = put_time(packet + 1, milliseconds(now));
    at = put_time(at, (unsigned)channel->their_time + milliseconds(now - channel->heard_at));
    at = put_number(at, clock);
    at = put_number(at, in->received << FLAG_BITS | (in->furthest > in->received ? HAS_GAP : 0U) |
                            (channel->has_heard ? HAS_ECHO : 0U));
    at = put_number(at, span.start);
    size_t size = (size_t)(span.end - span.start);
    if (size) memcpy(at, channel->out.queue.bytes.items + (span.start - channel->out.start), size);
    (void)packets.write(packets.user, packet, (size_t)(at - packet) + size);
}

// All that is unacknowledged goes again, at most once in a round trip.
static void rewind_if_lost(tn_channel *channel, double now) {
    tn_outflow *out = &channel->out;
    double patience = channel->round_trip + 2.0 / BURSTS_A_SECOND;
    if (out->acknowledged == out->furthest) out->advanced_at = now;
    if ((!out->has_gap && now - out->advanced_at < patience + heartbeat) || now - out->rewound_at < patience) return;
    out->cursor = out->acknowledged;
    out->rewound_at = now;
}

void tn_flush_channel(tn_channel *channel, double now, uint64_t clock, tn_output packets) {
    tn_outflow *out = &channel->out;
    out->allowance = fmin(out->allowance + (now - out->flushed_at) * BURSTS_A_SECOND, 2);
    out->flushed_at = now;
    bool has_news = tn_backlog(channel) || channel->in.owes_answer;
    if (out->queue.failed || out->allowance < 1 || (!has_news && now - out->sent_at < heartbeat)) return;
    out->allowance--;
    out->sent_at = now;
    channel->in.owes_answer = false;
    rewind_if_lost(channel, now);

    uint64_t end = out->acknowledged + least(tn_backlog(channel), WINDOW);
    out->cursor = least(out->cursor, end - least(end - out->acknowledged, PADDED_PAYLOAD));
    for (int sent = 0; sent == 0 || (sent < PACKETS_IN_A_BURST && out->cursor < end); sent++) {
        tn_stream_span span = {out->cursor, least(end, out->cursor + MOST_PAYLOAD)};
        send_span(channel, now, clock, span, packets);
        out->cursor = span.end;
    }
    if (out->cursor > out->furthest) out->furthest = out->cursor;
}

// ---- Receiving ----

static void take_acknowledgement(tn_outflow *out, double now, uint64_t acknowledged, bool has_gap) {
    if (acknowledged < out->acknowledged) return;
    if (acknowledged > out->acknowledged) out->advanced_at = now;
    out->acknowledged = acknowledged;
    out->has_gap = has_gap;
    if (out->cursor < acknowledged) out->cursor = acknowledged;
    out->start += trim(&out->queue.bytes, acknowledged - out->start);
}

// One that finds no room in the list is forgotten, and will be sent again.
static void note_span(tn_inflow *in, tn_stream_span span) {
    for (int i = in->early_count - 1; i >= 0; i--) {
        tn_stream_span other = in->early[i];
        if (other.start > span.end || other.end < span.start) continue;
        span = (tn_stream_span){least(span.start, other.start), span.end > other.end ? span.end : other.end};
        in->early[i] = in->early[--in->early_count];
    }
    if (span.start <= in->received) {
        in->received = span.end;
    } else if (in->early_count < TN_MOST_EARLY_SPANS) {
        in->early[in->early_count++] = span;
    }
}

static void take_bytes(tn_channel *channel, uint64_t offset, tn_decoder bytes) {
    tn_inflow *in = &channel->in;
    uint64_t end = offset + (uint64_t)(bytes.end - bytes.at);
    in->owes_answer |= end > offset;
    if (end > in->furthest) in->furthest = end;
    if (end == offset || end <= in->received || end > in->read + channel->most_unread) return;
    in->start += trim(&in->bytes, in->read - in->start);
    if (!tn_array_extend(channel->out.queue.allocator, &in->bytes, (size_t)(end - in->start))) {
        channel->out.queue.failed = true;
        return;
    }
    uint64_t first = offset > in->received ? offset : in->received;
    memcpy(in->bytes.items + (first - in->start), bytes.at + (first - offset), (size_t)(end - first));
    note_span(in, (tn_stream_span){first, end});
}

static void time_round_trip(tn_channel *channel, uint16_t taken) {
    if (taken > LONGEST_ROUND_TRIP) return;
    double seconds = taken / 1000.0;
    channel->round_trip += channel->round_trip > 0 ? (seconds - channel->round_trip) / 8 : seconds;
}

bool tn_take_packet(tn_channel *channel, double now, tn_decoder packet, uint64_t *clock) {
    uint16_t time = (uint16_t)tn_decode_bits(&packet, sizeof time);
    uint16_t echo = (uint16_t)tn_decode_bits(&packet, sizeof echo);
    *clock = tn_decode(&packet);
    uint64_t answer = tn_decode(&packet);
    uint64_t offset = tn_decode(&packet);
    if (packet.damaged || answer >> FLAG_BITS > channel->out.furthest || offset > channel->in.received + WINDOW)
        return false;

    // After a long silence the times may have gone round.
    if (!channel->has_heard || (uint16_t)(time - channel->their_time) < 0x8000 || now - channel->heard_at > 1) {
        channel->has_heard = true;
        channel->their_time = time;
        channel->heard_at = now;
        if (answer & HAS_ECHO) time_round_trip(channel, (uint16_t)(milliseconds(now) - echo));
    } else {
        *clock = 0;
    }
    take_acknowledgement(&channel->out, now, answer >> FLAG_BITS, answer & HAS_GAP);
    take_bytes(channel, offset, packet);
    return true;
}

bool tn_peek_message(const tn_channel *channel, tn_peer_message *message) {
    const tn_inflow *in = &channel->in;
    if (in->read == in->received) return false;
    const uint8_t *first = in->bytes.items + (in->read - in->start);
    tn_decoder rest = {first + 1, first + (in->received - in->read), false};
    message->kind = *first;
    message->body = message->kind >= TN_INPUT_MESSAGE ? tn_decode_block(&rest) : (tn_decoder){first, first, false};
    message->size = (uint32_t)(rest.at - first);
    return !rest.damaged;
}

void tn_pass_message(tn_channel *channel, const tn_peer_message *message) {
    channel->in.read += message->size;
}
