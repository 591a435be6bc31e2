// What a program declares in C, as a package. The bake reads it as it does any other, so content can build on it.
#ifndef TN_BAKE_PROGRAM_H
#define TN_BAKE_PROGRAM_H

#include <tenet/bake.h>

typedef tn_knowledge *tn_baker(const tn_bake_desc *desc);

// Has `bake` bake the content with that package as the last of the built-in ones, and fits the result to the program.
tn_knowledge *tn_bake_with_program(const tn_bake_desc *desc, tn_baker *bake);

#endif
