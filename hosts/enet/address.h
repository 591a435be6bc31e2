// Addresses as people type them.
#ifndef TN_ENET_ADDRESS_H
#define TN_ENET_ADDRESS_H

#include <tenet/online.h>

#include <enet/enet.h>

// Reads HOST:PORT, and looks the host up. False after reporting why not.
bool tn_read_address(const tn_socket_desc *desc, ENetAddress *address);
// Writes what a guest must give to reach a socket that listens there, in TN_ADDRESS_SIZE bytes.
void tn_write_address(ENetAddress address, char *text);

#endif
