// ENet as a tn_transport. A match repeats and orders its own packets, so ENet gives only connections: no packet is
// taken from an address that has not shown that it can be answered.
#include "address.h"

#include "base/memory.h"
#include "base/report.h"

#include <tenet/enet.h>

#include <string.h>

// Strangers connect before they are refused, so there is room for more than a match takes, and no one machine has it
// all.
enum { MOST_CONNECTIONS = 4 * TN_MOST_GUESTS, MOST_FROM_ONE_MACHINE = TN_MOST_GUESTS + 8 };
enum { MOST_EVENTS_A_CALL = 64, MOST_WAITING_BYTES = 256 * TN_MOST_PACKET_BYTES };
// In milliseconds. The match has given a silent peer up well before ENet does.
enum { IDLE_TIME = 5000, LINGER_TIME = 1000, PATIENCE = 15000 };
// Few, since an answer may be going to an address that a stranger has forged.
enum { QUICK_HANDSHAKES = 12, BETWEEN_HANDSHAKES = 200 };

typedef struct connection {
    uint64_t peer;       // its place here, plus a multiple of MOST_CONNECTIONS; 0 for none
    enet_uint32 used_at; // when it was last sent to, or was dropped
    bool is_dropped;
} connection;

typedef struct enet_socket {
    tn_allocator allocator;
    ENetHost *host;

    // A host's, in the order of ENet's own.
    connection connections[MOST_CONNECTIONS];
    uint64_t arrivals;

    // A guest's.
    bool is_guest;
    ENetAddress address;
    uint8_t early[TN_MOST_PACKET_BYTES]; // the newest packet that waits for the connection
    size_t early_size;
} enet_socket;

static void close_socket(void *opened) {
    enet_socket *socket = opened;
    tn_allocator allocator = socket->allocator;
    enet_host_destroy(socket->host);
    enet_deinitialize();
    tn_release(&allocator, socket, sizeof *socket);
}

static bool bind_socket(enet_socket *socket, const tn_socket_desc *desc) {
    if (!tn_read_address(desc, &socket->address)) return false;
    socket->host = socket->is_guest ? enet_host_create(NULL, 1, 1, 0, 0)
                                    : enet_host_create(&socket->address, MOST_CONNECTIONS, 1, 0, 0);
    if (!socket->host && socket->is_guest) return !tn_fail(&desc->log, TN_HOST_FAILURE, "no socket can be opened");
    if (!socket->host) {
        return !tn_fail(&desc->log, TN_HOST_FAILURE,
                        "cannot listen on %s: the port is taken or reserved, or that is no address of this machine",
                        desc->address);
    }
    socket->host->maximumPacketSize = TN_MOST_PACKET_BYTES;
    socket->host->maximumWaitingData = MOST_WAITING_BYTES;
    socket->host->duplicatePeers = MOST_FROM_ONE_MACHINE;
    if (!socket->is_guest) tn_write_address(socket->host->address, desc->listens_on);
    return true;
}

static void *open_socket(void *user, const tn_socket_desc *desc) {
    (void)user;
    if (enet_initialize() != 0) {
        tn_fail(&desc->log, TN_HOST_FAILURE, "this machine's network cannot be started");
        return NULL;
    }
    enet_socket *socket = tn_allocate(&desc->allocator, sizeof *socket);
    if (!socket) {
        enet_deinitialize();
        tn_fail(&desc->log, TN_OUT_OF_MEMORY, "memory ran out while a socket was opened");
        return NULL;
    }
    socket->allocator = desc->allocator;
    socket->is_guest = !desc->listens_on;
    if (bind_socket(socket, desc)) return socket;
    close_socket(socket);
    return NULL;
}

// ---- Sending ----

// A packet that cannot be made is lost, as any may be.
static void transmit(ENetPeer *to, const void *bytes, size_t size) {
    ENetPacket *packet = enet_packet_create(bytes, size, ENET_PACKET_FLAG_UNSEQUENCED);
    if (packet && enet_peer_send(to, 0, packet) != 0) enet_packet_destroy(packet);
    enet_host_flush(to->host);
}

static void send_to_host(enet_socket *socket, const void *bytes, size_t size) {
    ENetPeer *host = socket->host->peers;
    if (host->state == ENET_PEER_STATE_CONNECTED) {
        transmit(host, bytes, size);
        return;
    }
    memcpy(socket->early, bytes, size);
    socket->early_size = size;
    if (host->state != ENET_PEER_STATE_DISCONNECTED) return;
    (void)enet_host_connect(socket->host, &socket->address, 1, 0);
    enet_host_flush(socket->host);
}

static connection *find_connection(enet_socket *socket, uint64_t peer) {
    connection *found = &socket->connections[peer % MOST_CONNECTIONS];
    return peer && found->peer == peer ? found : NULL;
}

static void send_packet(void *opened, uint64_t peer, const void *bytes, size_t size) {
    enet_socket *socket = opened;
    if (size > TN_MOST_PACKET_BYTES) return;
    if (socket->is_guest) {
        send_to_host(socket, bytes, size);
        return;
    }
    connection *to = find_connection(socket, peer);
    if (!to) return;
    if (!to->is_dropped) to->used_at = enet_time_get();
    transmit(&socket->host->peers[to - socket->connections], bytes, size);
}

// When ENet hears of a disconnection it throws away what has arrived and not been read, such as the reason for it. So
// the connection lingers.
static void drop_peer(void *opened, uint64_t peer) {
    connection *to = find_connection(opened, peer);
    if (to && !to->is_dropped) *to = (connection){peer, enet_time_get(), true};
}

// ---- Receiving ----

static void close_idle_connections(enet_socket *socket) {
    enet_uint32 now = enet_time_get();
    for (size_t i = 0; i < MOST_CONNECTIONS; i++) {
        connection *each = &socket->connections[i];
        if (!each->peer || now - each->used_at < (each->is_dropped ? LINGER_TIME : IDLE_TIME)) continue;
        enet_peer_disconnect_now(&socket->host->peers[i], 0);
        each->peer = 0;
    }
}

// ENet doubles its wait for each lost part of a handshake, which leaves four tries before a guest gives up.
static void hurry_handshakes(ENetHost *host) {
    for (ENetPeer *peer = host->peers; peer < host->peers + host->peerCount; peer++) {
        bool is_connecting =
            peer->state == ENET_PEER_STATE_CONNECTING || peer->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT;
        if (!is_connecting || enet_list_empty(&peer->sentReliableCommands)) continue;
        ENetOutgoingCommand *sent = enet_list_front(&peer->sentReliableCommands);
        if (sent->sendAttempts >= QUICK_HANDSHAKES) continue;
        enet_peer_timeout(peer, 0, IDLE_TIME, IDLE_TIME);
        sent->roundTripTimeout = BETWEEN_HANDSHAKES;
        peer->nextTimeout = sent->sentTime + BETWEEN_HANDSHAKES;
    }
}

static void greet(enet_socket *socket, ENetPeer *peer, size_t place) {
    // ENet would answer a late acknowledgement by dropping packets, which only makes a match later still.
    peer->packetThrottleDeceleration = 0;
    enet_peer_timeout(peer, 0, PATIENCE, PATIENCE);
    if (!socket->is_guest)
        socket->connections[place] =
            (connection){++socket->arrivals * MOST_CONNECTIONS + place, enet_time_get(), false};
    if (socket->early_size) transmit(peer, socket->early, socket->early_size);
    socket->early_size = 0;
}

static size_t receive_packet(void *opened, uint64_t *peer, void *bytes) {
    enet_socket *socket = opened;
    ENetEvent event;
    for (int i = 0; i < MOST_EVENTS_A_CALL && enet_host_service(socket->host, &event, 0) > 0; i++) {
        size_t place = (size_t)(event.peer - socket->host->peers);
        if (event.type == ENET_EVENT_TYPE_CONNECT) greet(socket, event.peer, place);
        if (event.type == ENET_EVENT_TYPE_DISCONNECT) socket->connections[place].peer = 0;
        if (event.type != ENET_EVENT_TYPE_RECEIVE) continue;
        size_t size = event.packet->dataLength;
        if (size && size <= TN_MOST_PACKET_BYTES) memcpy(bytes, event.packet->data, size);
        enet_packet_destroy(event.packet);
        *peer = socket->connections[place].peer;
        if (size) return size;
    }
    hurry_handshakes(socket->host);
    close_idle_connections(socket);
    return 0;
}

tn_transport tn_enet_transport(void) {
    return (tn_transport){open_socket, send_packet, receive_packet, drop_peer, close_socket, NULL};
}
