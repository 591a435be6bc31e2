// The ENet transport, on the loopback address.
#include "support/test.h"

#include <tenet/enet.h>

#include <stdio.h>
#include <string.h>

enum { MOST_TRIES = 1000000 };

typedef struct trial {
    tn_transport enet;
    heard said;
    char address[TN_ADDRESS_SIZE];
} trial;

static void *open_at(trial *test, const char *address, bool is_host) {
    test->enet = tn_enet_transport();
    return test->enet.open(NULL, &(tn_socket_desc){.address = address,
                                                   .listens_on = is_host ? test->address : NULL,
                                                   .log = log_into(&test->said)});
}

// Returns who sent it. `other` is served meanwhile, as its side of a connection needs, and must get nothing.
static uint64_t expect(trial *test, void *socket, void *other, const char *text) {
    char bytes[TN_MOST_PACKET_BYTES];
    uint64_t peer = UINT64_MAX;
    size_t size = 0;
    for (int i = 0; i < MOST_TRIES && !(size = test->enet.receive(socket, &peer, bytes)); i++) {
        if (other) assert_int_equal(test->enet.receive(other, &peer, bytes), 0);
    }
    assert_int_equal(size, strlen(text));
    assert_memory_equal(bytes, text, size);
    return peer;
}

static void say(trial *test, void *socket, uint64_t peer, const char *text) {
    test->enet.send(socket, peer, text, strlen(text));
}

TEST(each_guest_is_a_peer_of_its_own_and_hears_only_what_is_for_it) {
    trial test = {0};
    void *host = open_at(&test, "127.0.0.1:0", true);
    assert_contains(test.address, "127.0.0.1:");
    assert_string_not_equal(test.address, "127.0.0.1:0");
    void *guests[2];
    uint64_t peers[2];
    for (int i = 0; i < 2; i++) {
        guests[i] = open_at(&test, test.address, false);
        say(&test, guests[i], 0, "hello");
        peers[i] = expect(&test, host, guests[i], "hello");
    }
    assert_int_not_equal(peers[0], peers[1]);

    char longest[TN_MOST_PACKET_BYTES + 1] = "";
    memset(longest, 'x', TN_MOST_PACKET_BYTES);
    say(&test, host, peers[1], longest);
    assert_int_equal(expect(&test, guests[1], guests[0], longest), 0);
    say(&test, guests[0], 0, longest);
    assert_int_equal(expect(&test, host, guests[0], longest), peers[0]);

    say(&test, host, peers[0], "refused");
    test.enet.drop(host, peers[0]);
    say(&test, host, peers[1], "goodbye");
    test.enet.close(host);
    expect(&test, guests[0], NULL, "refused");
    expect(&test, guests[1], guests[0], "goodbye");
    for (int i = 0; i < 2; i++) test.enet.close(guests[i]);
    assert_silent(&test.said);
}

TEST(an_address_that_cannot_serve_is_refused_with_the_cause) {
    trial test = {0};
    static const char *const mistakes[][2] = {{"127.0.0.1", "is not ADDRESS:PORT"},  {":7777", "is not ADDRESS:PORT"},
                                              {"127.0.0.1:", "is not ADDRESS:PORT"}, {"127.0.0.1:65536", "to 65535"},
                                              {"127.0.0.1:-1", "to 65535"},          {"[::1]:7777", "IPv6"}};
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        assert_null(open_at(&test, mistakes[i][0], i % 2));
        assert_heard(&test.said, TN_BAD_ARGUMENT, mistakes[i][1]);
    }
    assert_null(open_at(&test, "127.0.0.1:0", false));
    assert_heard(&test.said, TN_BAD_ARGUMENT, "from 1 to");

    void *host = open_at(&test, "127.0.0.1:0", true);
    char taken[TN_ADDRESS_SIZE];
    (void)snprintf(taken, sizeof taken, "%s", test.address);
    assert_null(open_at(&test, taken, true));
    assert_heard(&test.said, TN_HOST_FAILURE, "the port is taken");
    test.enet.close(host);
}

RUN_TESTS(CASE(each_guest_is_a_peer_of_its_own_and_hears_only_what_is_for_it),
          CASE(an_address_that_cannot_serve_is_refused_with_the_cause))
