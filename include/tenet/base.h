// What every other header stands on: the version, and the hooks through which a program lends memory and takes output.
#ifndef TENET_BASE_H
#define TENET_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#define TN_VERSION_MAJOR 0
#define TN_VERSION_MINOR 2
#define TN_VERSION_PATCH 0

#ifdef __cplusplus
#define TN_LINKAGE_ extern "C"
#else
#define TN_LINKAGE_ extern
#endif

// A name that ends in an underscore is private. Inline functions need it in a header, and it may change at any time.
#if defined(__GNUC__)
#define TN_API TN_LINKAGE_ __attribute__((visibility("default")))
#define TN_INLINE_ static inline __attribute__((always_inline, unused))
#define TN_MAYBE_UNUSED_ __attribute__((unused))
#define TN_PURE_ __attribute__((pure))
#define TN_LIKELY_(condition) __builtin_expect(!!(condition), 1)
#else
#define TN_API TN_LINKAGE_
#define TN_INLINE_ static inline
#define TN_MAYBE_UNUSED_
#define TN_PURE_
#define TN_LIKELY_(condition) (condition)
#endif

// That of the library, as 10000 * major + 100 * minor + patch. Any thread may call this.
TN_API int tn_version(void);

// Where an object gets its memory. The zero value uses realloc and free.
//
// `resize` allocates when `block` is NULL and frees when `new_size` is 0. It aligns as malloc does. On failure it
// returns NULL and leaves the block as it was. A runtime with several threads calls it from any of them.
typedef struct tn_allocator {
    void *(*resize)(void *user, void *block, size_t old_size, size_t new_size);
    void *user;
} tn_allocator;

// Has the compiler check the arguments of a function that takes a printf format.
#if defined(__MINGW32__) && !defined(__clang__)
#define TN_PRINTF(format_index, first_index) __attribute__((format(gnu_printf, format_index, first_index)))
#elif defined(__GNUC__)
#define TN_PRINTF(format_index, first_index) __attribute__((format(printf, format_index, first_index)))
#else
#define TN_PRINTF(format_index, first_index)
#endif

// Where a document goes, piece by piece. `write` returns false to give up.
typedef struct tn_output {
    bool (*write)(void *user, const void *bytes, size_t size);
    void *user;
} tn_output;

// An output that writes to `stream`, which the caller keeps open and closes.
TN_API tn_output tn_output_to(FILE *stream);

#endif
