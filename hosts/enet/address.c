// Reading and writing HOST:PORT.
#define _DEFAULT_SOURCE
#include "address.h"

#include "base/number.h"
#include "base/report.h"

#include <stdio.h>
#include <string.h>

#ifndef _WIN32
#include <ifaddrs.h>
#include <net/if.h>
#endif

bool tn_read_address(const tn_socket_desc *desc, ENetAddress *address) {
    const char *text = desc->address;
    const char *colon = strrchr(text, ':');
    size_t length = colon ? (size_t)(colon - text) : 0;
    int64_t port = -1;
    if (!length || length >= TN_ADDRESS_SIZE || tn_parse_integer(colon + 1, strlen(colon + 1), &port) != TN_PARSED)
        return !tn_fail(&desc->log, TN_BAD_ARGUMENT, "'%.300s' is not ADDRESS:PORT, as in 127.0.0.1:7777", text);
    if (port < !desc->listens_on || port > UINT16_MAX) {
        return !tn_fail(&desc->log, TN_BAD_ARGUMENT, "the port of '%.300s' must be from %d to %d", text,
                        !desc->listens_on, UINT16_MAX);
    }
    if (memchr(text, ':', length))
        return !tn_fail(&desc->log, TN_BAD_ARGUMENT, "'%.300s' is an IPv6 address, and only IPv4 is supported", text);
    char name[TN_ADDRESS_SIZE];
    (void)snprintf(name, sizeof name, "%.*s", (int)length, text);
    address->port = (enet_uint16)port;
    return enet_address_set_host(address, name) == 0 ||
           !tn_fail(&desc->log, TN_HOST_FAILURE, "no machine called '%s' can be found", name);
}

#ifdef _WIN32

// There, a machine's own name gives the address of its first network.
static void find_own_address(ENetAddress *address) {
    char name[TN_ADDRESS_SIZE];
    if (gethostname(name, sizeof name) == 0) (void)enet_address_set_host(address, name);
}

#else

static void find_own_address(ENetAddress *address) {
    struct ifaddrs *all = NULL;
    if (getifaddrs(&all) != 0) return;
    for (const struct ifaddrs *each = all; each; each = each->ifa_next) {
        bool is_usable = (each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING;
        if (!is_usable || !each->ifa_addr || each->ifa_addr->sa_family != AF_INET) continue;
        struct sockaddr_in found;
        memcpy(&found, each->ifa_addr, sizeof found);
        address->host = found.sin_addr.s_addr;
        break;
    }
    freeifaddrs(all);
}

#endif

void tn_write_address(ENetAddress address, char *text) {
    if (address.host == ENET_HOST_ANY) {
        (void)enet_address_set_host_ip(&address, "127.0.0.1"); // for a machine that is on no network
        find_own_address(&address);
    }
    char numbers[sizeof "255.255.255.255"] = "";
    (void)enet_address_get_host_ip(&address, numbers, sizeof numbers);
    (void)snprintf(text, TN_ADDRESS_SIZE, "%s:%u", numbers, (unsigned)address.port);
}
