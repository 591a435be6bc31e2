// Apples, Bricks, Coins and Darts by number, for the tests that pick components at random. Each is one count.
#ifndef TESTS_FRAME_GOODS_H
#define TESTS_FRAME_GOODS_H

#include "game.h"

enum { APPLES, BRICKS, COINS, DARTS, GOODS };

static inline const tn_type *type_of_goods(int goods) {
    return (const tn_type *[]){&Apples_type, &Bricks_type, &Coins_type, &Darts_type}[goods];
}

static inline tn_shape shape_of_goods(int goods) {
    return tn_find_shape(game.knowledge, type_of_goods(goods)->name);
}

static inline const int32_t *read_goods(const tn_batch *batch, int goods) {
    if (goods == APPLES) return (const int32_t *)tn_read(batch, Apples);
    if (goods == BRICKS) return (const int32_t *)tn_read(batch, Bricks);
    return goods == COINS ? (const int32_t *)tn_read(batch, Coins) : (const int32_t *)tn_read(batch, Darts);
}

static inline int32_t *write_goods(const tn_batch *batch, int goods) {
    if (goods == APPLES) return (int32_t *)tn_write(batch, Apples);
    if (goods == BRICKS) return (int32_t *)tn_write(batch, Bricks);
    return goods == COINS ? (int32_t *)tn_write(batch, Coins) : (int32_t *)tn_write(batch, Darts);
}

#endif
