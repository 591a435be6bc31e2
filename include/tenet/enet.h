// The transport that the command and the desktop players use: UDP over IPv4, by ENet. Link tenet::enet.
#ifndef TENET_ENET_H
#define TENET_ENET_H

#include "online.h"

// Its addresses are HOST:PORT, where HOST is a name or four numbers. A host may give port 0 for any that is free, and
// 0.0.0.0 for every address of its machine, of which the invite then has one. Opening it may wait for a name to be
// looked up. ENet's own memory comes from malloc. Any thread may call this.
TN_API tn_transport tn_enet_transport(void);

#endif
