// The cells of a Tiled layer: as numbers with commas, as tags, or in base64 with or without compression.
#include "map.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

enum { GZIP_OR_ZLIB = MAX_WBITS + 32 };

// Each of these gives how many cells it found, or SIZE_MAX for data that is damaged.

static size_t read_numbers(const char *text, uint32_t *cells, size_t count) {
    size_t found = 0;
    for (text += strspn(text, ", \t\n"); *text; text += strspn(text, ", \t\n")) {
        uint64_t cell = 0;
        if (!tn_is_digit(*text)) return SIZE_MAX;
        for (; tn_is_digit(*text) && cell <= UINT32_MAX; text++) cell = cell * 10 + (uint64_t)(*text - '0');
        if (cell > UINT32_MAX) return SIZE_MAX;
        if (found < count) cells[found] = (uint32_t)cell;
        found++;
    }
    return found;
}

static size_t read_tags(tn_builder *builder, const tn_element *holder, uint32_t *cells, size_t count) {
    size_t found = 0;
    for (const tn_element *tile = holder->first_child; tile; tile = tile->next) {
        if (!tn_is_named(tile, "tile")) continue;
        if (found < count) cells[found] = (uint32_t)tn_attribute_integer(builder, tile, "gid", 0, UINT32_MAX);
        found++;
    }
    return found;
}

bool tn_decode_base64(const char *text, tn_bytes *bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint32_t bits = 0;
    int held = 0;
    for (; *text; text++) {
        const char *digit = strchr(digits, *text);
        if (!digit && !strchr("= \t\n", *text)) return false;
        if (!digit) continue;
        bits = bits << 6 | (uint32_t)(digit - digits);
        held += 6;
        if (held < 8) continue;
        held -= 8;
        bytes->items[bytes->count++] = (uint8_t)(bits >> held);
    }
    return true;
}

// Never unpacks more than the layer holds, however much the data would make.
static size_t unpack(const char *compression, const tn_bytes *packed, uint8_t *bytes, size_t size) {
    if (!*compression) {
        if (packed->count == size) memcpy(bytes, packed->items, size);
        return packed->count;
    }
    if (strcmp(compression, "zstd") == 0) {
        size_t unpacked = ZSTD_decompress(bytes, size, packed->items, packed->count);
        return ZSTD_isError(unpacked) ? SIZE_MAX : unpacked;
    }
    z_stream stream = {.next_in = packed->items, .avail_in = packed->count, .next_out = bytes, .avail_out = (uInt)size};
    if (inflateInit2(&stream, GZIP_OR_ZLIB) != Z_OK) return SIZE_MAX;
    bool ended = inflate(&stream, Z_FINISH) == Z_STREAM_END;
    (void)inflateEnd(&stream);
    return ended ? size - stream.avail_out : SIZE_MAX;
}

static size_t read_base64(tn_builder *builder, const char *text, const char *compression, uint32_t *cells,
                          size_t count) {
    tn_bytes packed = {0};
    if (!tn_array_reserve(builder->document->allocator, &packed, strlen(text) / 4 * 3 + 3) || !packed.items)
        return tn_builder_exhausted(builder);
    uint8_t *bytes = (uint8_t *)cells;
    size_t size =
        tn_decode_base64(text, &packed) ? unpack(compression, &packed, bytes, count * sizeof *cells) : SIZE_MAX;
    tn_array_free(builder->document->allocator, &packed);
    for (size_t i = 0; i < count; i++, bytes += sizeof *cells) {
        cells[i] = (uint32_t)bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
    }
    return size % sizeof *cells ? SIZE_MAX : size / sizeof *cells;
}

bool tn_decode_cells(tn_builder *builder, const tn_element *layer, const tn_element *holder, uint32_t *cells,
                     size_t count) {
    const char *name = tn_attribute_text(layer, "name");
    const char *encoding = tn_attribute_text(layer, "encoding");
    const char *compression = tn_attribute_text(layer, "compression");
    const char *data = tn_attribute_text(holder, "data");
    bool is_base64 = strcmp(encoding, "base64") == 0;
    if (*encoding && !is_base64 && strcmp(encoding, "csv") != 0) {
        return tn_abandon(builder, layer->at, TN_UNSUPPORTED_MAP,
                          "the layer '%s' has the encoding '%s'; save it as CSV or Base64", name, encoding);
    }
    if (*compression && strcmp(compression, "zlib") != 0 && strcmp(compression, "gzip") != 0 &&
        strcmp(compression, "zstd") != 0) {
        return tn_abandon(builder, layer->at, TN_UNSUPPORTED_MAP,
                          "the layer '%s' has the compression '%s'; use zlib, gzip or zstd", name, compression);
    }
    size_t found = is_base64 ? read_base64(builder, data, compression, cells, count)
                   : *data   ? read_numbers(data, cells, count)
                             : read_tags(builder, holder, cells, count);
    if (found == SIZE_MAX)
        return tn_abandon(builder, holder->at, TN_BAD_MAP,
                          "the data of the layer '%s' is damaged, or is not of its %zu cells", name, count);
    if (found != count)
        return tn_abandon(builder, holder->at, TN_BAD_MAP,
                          "the layer '%s' should have %zu cells here, and its data has %zu", name, count, found);
    return !builder->failed;
}
