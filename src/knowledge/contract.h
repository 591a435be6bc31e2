// Checking a program's described structs against the shapes that content declares.
#ifndef TN_KNOWLEDGE_CONTRACT_H
#define TN_KNOWLEDGE_CONTRACT_H

#include "described.h"
#include "knowledge.h"

#include <tenet/contract.h>

// Finds the shape that `type` stands for, and refuses a struct that differs from it. A TN_NAMED type is only looked
// up. `*shape` is none after a failure.
tn_status tn_check_type(const tn_knowledge *knowledge, const tn_type *type, const tn_log *log, tn_shape *shape);

// Reports every struct that differs and every being that is gone, and returns the first failure. NULL is allowed.
tn_status tn_check_contract(const tn_knowledge *knowledge, const tn_contract *contract, const tn_log *log);

#endif
