// Points and directions on the plane. Everything here gives the same bits on every platform.
#ifndef KIT_PLANE_H
#define KIT_PLANE_H

#include <tenet/base.h>

#include <math.h>

typedef struct tn_vector {
    float x, y;
} tn_vector;

// The x and y of any component that has them.
#define TN_XY(component) ((tn_vector){(component).x, (component).y})

// Unlike fminf and fmaxf, each of these is one instruction, so loops that use them vectorise.
TN_INLINE_ float tn_least(float one, float other) {
    return one < other ? one : other;
}

TN_INLINE_ float tn_most(float one, float other) {
    return one > other ? one : other;
}

TN_INLINE_ tn_vector tn_plus(tn_vector one, tn_vector other) {
    return (tn_vector){one.x + other.x, one.y + other.y};
}

TN_INLINE_ tn_vector tn_minus(tn_vector one, tn_vector other) {
    return (tn_vector){one.x - other.x, one.y - other.y};
}

TN_INLINE_ tn_vector tn_times(tn_vector vector, float factor) {
    return (tn_vector){vector.x * factor, vector.y * factor};
}

TN_INLINE_ float tn_dot(tn_vector one, tn_vector other) {
    return one.x * other.x + one.y * other.y;
}

TN_INLINE_ float tn_length(tn_vector vector) {
    return sqrtf(tn_dot(vector, vector));
}

TN_INLINE_ bool tn_is_zero(tn_vector vector) {
    return (vector.x == 0) & (vector.y == 0);
}

// A divisor to use in place of a length that may be 0.
#define TN_TINY_LENGTH 1e-12F

// The same direction, at this length. Zero stays zero.
TN_INLINE_ tn_vector tn_at_length(tn_vector vector, float length) {
    float present = tn_most(tn_length(vector), TN_TINY_LENGTH);
    return (tn_vector){vector.x / present * length, vector.y / present * length};
}

// The same direction, at no more than this length.
TN_INLINE_ tn_vector tn_within_length(tn_vector vector, float length) {
    return tn_times(vector, tn_least(length / tn_most(tn_length(vector), TN_TINY_LENGTH), 1));
}

#endif
