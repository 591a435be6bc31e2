// Tenet's core, which every game links. The bake, Lua and the kit have headers of their own.
#ifndef TENET_TENET_H
#define TENET_TENET_H

#include "decision.h"
#include "history.h"
#include "input.h"
#include "math.h"
#include "pack.h"
#include "reflect.h"
#include "runtime.h"
#include "sprites.h"
#include "tiles.h"

#endif
