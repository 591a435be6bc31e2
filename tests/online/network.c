// Packets that are lost, repeated, delayed and so reordered.
#include "network.h"

#include <stdlib.h>
#include <string.h>

double roll(network *net) {
    return tn_random_below(&net->chance, 1000000) / 1e6;
}

void deliver(network *net, int from, int to, const void *bytes, size_t size) {
    endpoint *receiver = &net->sockets[to];
    if (!receiver->net || receiver->is_cut) return;
    parcel *made = malloc(sizeof *made + size);
    if (!made) abort();
    *made = (parcel){NULL, net->now + net->latency + roll(net) * net->jitter, (uint64_t)from, size};
    memcpy(made->bytes, bytes, size);
    parcel **place = &receiver->inbox;
    while (*place && (*place)->arrives_at <= made->arrives_at) place = &(*place)->next;
    made->next = *place;
    *place = made;
    receiver->delivered += size + HEADER_BYTES;
}

static void *open_socket(void *user, const tn_socket_desc *desc) {
    network *net = user;
    if (net->socket_count == MOST_SOCKETS) abort();
    if (desc->listens_on) (void)snprintf(desc->listens_on, TN_ADDRESS_SIZE, "%s", desc->address);
    net->sockets[net->socket_count] = (endpoint){.net = net};
    return &net->sockets[net->socket_count++];
}

static void send_packet(void *socket, uint64_t peer, const void *bytes, size_t size) {
    endpoint *sender = socket;
    network *net = sender->net;
    if (size > TN_MOST_PACKET_BYTES) abort();
    sender->sent += size + HEADER_BYTES;
    if (sender->is_cut || peer >= MOST_SOCKETS || roll(net) < net->loss) return;
    do {
        deliver(net, (int)(sender - net->sockets), (int)peer, bytes, size);
    } while (roll(net) < net->repeats);
}

static size_t receive_packet(void *socket, uint64_t *peer, void *bytes) {
    endpoint *receiver = socket;
    parcel *first = receiver->inbox;
    if (!first || first->arrives_at > receiver->net->now) return 0;
    size_t size = first->size;
    if (size <= TN_MOST_PACKET_BYTES) memcpy(bytes, first->bytes, size);
    *peer = first->sender;
    receiver->inbox = first->next;
    free(first);
    return size;
}

static void close_socket(void *socket) {
    endpoint *closed = socket;
    while (closed->inbox) {
        parcel *first = closed->inbox;
        closed->inbox = first->next;
        free(first);
    }
    closed->is_cut = true;
}

tn_transport transport_on(network *net) {
    return (tn_transport){open_socket, send_packet, receive_packet, NULL, close_socket, net};
}
