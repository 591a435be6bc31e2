// A simulated network with a simulated clock, for one host and its guests. The benchmark uses it too.
#ifndef TESTS_ONLINE_NETWORK_H
#define TESTS_ONLINE_NETWORK_H

#include <tenet/math.h>
#include <tenet/online.h>

enum { MOST_SOCKETS = 64 };
// What IPv4, UDP and ENet put round each packet.
enum { HEADER_BYTES = 20 + 8 + 12 };

typedef struct parcel {
    struct parcel *next; // to arrive
    double arrives_at;
    uint64_t sender;
    size_t size;
    uint8_t bytes[];
} parcel;

typedef struct endpoint {
    struct network *net;
    parcel *inbox;
    bool is_cut;            // it neither sends nor gets anything
    size_t sent, delivered; // bytes, with headers
} endpoint;

// The zero value is perfect. Whoever uses it moves `now`.
typedef struct network {
    double now;
    double loss, repeats;   // the share of packets
    double latency, jitter; // seconds one way: the least, and the most that is added
    tn_random chance;
    endpoint sockets[MOST_SOCKETS]; // in the order in which they were opened; the host's must be first
    int socket_count;
} network;

tn_transport transport_on(network *net);
// Puts a packet in a socket's inbox, as if from the socket `from`, which need not have been opened.
void deliver(network *net, int from, int to, const void *bytes, size_t size);
// From 0 up to 1.
double roll(network *net);

#endif
