// Source files: from bytes in any usual encoding to UTF-8 with plain line ends, and from offsets to lines and columns.
#include "source.h"

#include "base/file.h"
#include "base/utf8.h"
#include "builder.h"

enum { MILESTONE_SPACING = 1024 };

typedef enum encoding { UTF8, UTF16_LITTLE, UTF16_BIG, UTF32, WINDOWS_1252 } encoding;

// ---- Encodings ----

static bool starts_with(tn_piece bytes, const char *mark, size_t size) {
    return tn_piece_length(bytes) >= size && memcmp(bytes.start, mark, size) == 0;
}

// Moves past the byte-order mark.
static encoding take_mark(tn_piece *bytes) {
    if (starts_with(*bytes, "\xFF\xFE\0\0", 4) || starts_with(*bytes, "\0\0\xFE\xFF", 4)) return UTF32;
    bool little = starts_with(*bytes, "\xFF\xFE", 2);
    if (little || starts_with(*bytes, "\xFE\xFF", 2)) {
        bytes->start += 2;
        return little ? UTF16_LITTLE : UTF16_BIG;
    }
    while (starts_with(*bytes, "\xEF\xBB\xBF", 3)) bytes->start += 3;
    return UTF8;
}

static const char *skip_ascii(const char *at, const char *end) {
    for (uint64_t eight; end - at >= 8; at += 8) {
        memcpy(&eight, at, 8);
        if (eight & 0x8080808080808080U) break;
    }
    while (at < end && !(*at & 0x80)) at++;
    return at;
}

const char *tn_skip_utf8(const char *at, const char *end) {
    while ((at = skip_ascii(at, end)) < end) {
        const char *start = at;
        if (tn_utf8_next(&at, end) == TN_NOT_UTF8) return start;
    }
    return end;
}

static uint32_t take_windows_1252(tn_piece *bytes) {
    static const uint16_t unlike_latin_1[32] = {0x20AC, 0xFFFD, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021,
                                                0x02C6, 0x2030, 0x0160, 0x2039, 0x0152, 0xFFFD, 0x017D, 0xFFFD,
                                                0xFFFD, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022, 0x2013, 0x2014,
                                                0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0xFFFD, 0x017E, 0x0178};
    uint32_t byte = (uint8_t)*bytes->start++;
    return byte >= 0x80 && byte < 0xA0 ? unlike_latin_1[byte - 0x80] : byte;
}

static uint32_t take_unit(tn_piece *bytes, encoding from) {
    if (tn_piece_length(*bytes) < 2) {
        bytes->start = bytes->end;
        return TN_NOT_UTF8;
    }
    uint32_t first = (uint8_t)*bytes->start++;
    uint32_t second = (uint8_t)*bytes->start++;
    return from == UTF16_BIG ? first << 8 | second : second << 8 | first;
}

// TN_NOT_UTF8 for half a character.
static uint32_t take_utf16(tn_piece *bytes, encoding from) {
    uint32_t high = take_unit(bytes, from);
    if (high < 0xD800 || high > 0xDFFF) return high;
    uint32_t low = take_unit(bytes, from);
    if (high > 0xDBFF || low < 0xDC00 || low > 0xDFFF) return TN_NOT_UTF8;
    return 0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00);
}

// Returns the size in UTF-8, which it writes to `text` unless that is NULL. SIZE_MAX when the bytes are damaged.
static size_t transcode(tn_piece bytes, encoding from, char *text) {
    size_t size = 0;
    while (bytes.start < bytes.end) {
        uint32_t character = from == WINDOWS_1252 ? take_windows_1252(&bytes) : take_utf16(&bytes, from);
        if (character == TN_NOT_UTF8) return SIZE_MAX;
        char unwanted[4];
        size += tn_utf8_encode(character, text ? text + size : unwanted);
    }
    return size;
}

static size_t unify_line_ends(char *text, size_t size) {
    char *written = memchr(text, '\r', size);
    if (!written) return size;
    for (const char *at = written, *end = text + size; at < end; at++) {
        bool is_return = *at == '\r';
        if (is_return && at + 1 < end && at[1] == '\n') continue;
        *written++ = (char)(is_return ? '\n' : *at);
    }
    return (size_t)(written - text);
}

// ---- Lines and columns ----

static tn_milestone walk(const char *text, tn_milestone here, size_t from, size_t to) {
    for (const char *next; (next = memchr(text + from, '\n', to - from));) {
        from = (size_t)(next - text) + 1;
        here = (tn_milestone){here.line + 1, 1, (uint32_t)from};
    }
    for (; from < to; from++) here.column += (text[from] & 0xC0) != 0x80;
    return here;
}

tn_milestone tn_milestone_at(const tn_source *source, size_t offset) {
    if (offset > source->size) offset = source->size;
    size_t index = offset / MILESTONE_SPACING;
    return walk(source->text, source->milestones[index], index * MILESTONE_SPACING, offset);
}

tn_place tn_place_of_line(const tn_source *source, int line) {
    uint32_t wanted = line > 1 ? (uint32_t)line : 1;
    size_t low = 0;
    for (size_t high = source->size / MILESTONE_SPACING; low < high;) {
        size_t middle = (low + high + 1) / 2;
        if (source->milestones[middle].line < wanted) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    const char *at = source->text + low * MILESTONE_SPACING;
    for (uint32_t here = source->milestones[low].line; here < wanted && *at; at++) here += *at == '\n';
    return source->start + (uint32_t)(at + strspn(at, " \t") - source->text);
}

static bool set_milestones(tn_document *document, tn_source *source) {
    size_t count = source->size / MILESTONE_SPACING + 1;
    tn_milestone *milestones = tn_document_allocate(document, count * sizeof *milestones);
    if (!milestones) return false;
    milestones[0] = (tn_milestone){1, 1, 0};
    for (size_t i = 1; i < count; i++) {
        milestones[i] = walk(source->text, milestones[i - 1], (i - 1) * MILESTONE_SPACING, i * MILESTONE_SPACING);
    }
    source->milestones = milestones;
    return true;
}

// ---- Adding a source ----

static bool refuse(tn_document *document, const char *path, tn_status status, const char *message) {
    document->error_count++;
    tn_report(&document->log, (tn_diagnostic){.status = status, .file = path}, "%s", message);
    return false;
}

// Leaves room for a terminator.
static bool fetch(tn_document *document, const tn_file_desc *file, tn_bytes *contents) {
    if (!file->bytes) {
        tn_status status = tn_read_file(document->allocator, &document->log, file->path, TN_MOST_FILE_BYTES, contents);
        document->error_count += status != TN_OK;
        document->out_of_memory |= status == TN_OUT_OF_MEMORY;
        return status == TN_OK;
    }
    if (file->size > TN_MOST_FILE_BYTES) {
        return refuse(document, file->path, TN_PAST_LIMIT,
                      "this file is larger than the limit of 256 MiB (268435456 bytes)");
    }
    return (tn_array_reserve(document->allocator, contents, file->size + 1) &&
            tn_array_append(document->allocator, contents, file->bytes, file->size)) ||
           tn_document_exhausted(document);
}

// Turns the contents into UTF-8 with no byte-order mark, and tells whether it had to guess their encoding.
static bool decode(tn_document *document, const char *path, tn_bytes *contents, bool *guessed) {
    tn_piece bytes = {(const char *)contents->items, (const char *)contents->items + contents->count};
    encoding from = take_mark(&bytes);
    if (from == UTF32) return refuse(document, path, TN_ENCODING, "this file is in UTF-32; save it as UTF-8");
    *guessed = from == UTF8 && tn_skip_utf8(bytes.start, bytes.end) < bytes.end;
    if (*guessed) from = WINDOWS_1252;
    if (from == UTF8) {
        contents->count = (uint32_t)tn_piece_length(bytes);
        if (bytes.start != (const char *)contents->items) memmove(contents->items, bytes.start, contents->count);
        return true;
    }

    size_t size = transcode(bytes, from, NULL);
    if (size == SIZE_MAX) {
        return refuse(document, path, TN_ENCODING, "this UTF-16 file is damaged: it holds half of a character");
    }
    tn_bytes text = {0};
    if (!tn_array_reserve(document->allocator, &text, size + 1)) return tn_document_exhausted(document);
    text.count = (uint32_t)transcode(bytes, from, (char *)text.items);
    tn_array_free(document->allocator, contents);
    *contents = text;
    return true;
}

// The document owns the contents if this succeeds.
static const tn_source *adopt(tn_document *document, const tn_file_desc *file, const tn_bytes *contents) {
    const tn_source *last = document->sources.count ? document->sources.items[document->sources.count - 1] : NULL;
    uint64_t start = last ? (uint64_t)last->start + last->size + 1 : 1;
    if (start + contents->count >= UINT32_MAX) {
        refuse(document, file->path, TN_PAST_LIMIT, "with this file, the content passes the limit of 4 GiB in all");
        return NULL;
    }
    tn_source *source = tn_document_allocate(document, sizeof *source + strlen(file->path) + 1);
    if (!source) return NULL;
    *source = (tn_source){
        .path = memcpy(source + 1, file->path, strlen(file->path) + 1),
        .text = (const char *)contents->items,
        .size = contents->count,
        .start = (tn_place)start,
        .package = file->package,
        .block = contents->items,
        .block_size = contents->capacity,
    };
    if (!set_milestones(document, source)) return NULL;
    if (tn_array_push(document->allocator, &document->sources, source)) return source;
    tn_document_exhausted(document);
    return NULL;
}

static bool check_text(tn_document *document, const tn_source *source, bool guessed) {
    size_t zero = strlen(source->text);
    if (zero < source->size) {
        tn_node at = tn_span(source, zero, 1);
        tn_error_at(document, &at, TN_ENCODING,
                    "this file holds a zero byte, so it is not text, or is UTF-16 with no byte-order mark; save it as "
                    "UTF-8 text");
        return false;
    }
    if (guessed) {
        tn_node at = tn_span(source, (size_t)(skip_ascii(source->text, source->text + zero) - source->text), 1);
        tn_warn_at(document, &at, TN_ENCODING,
                   "this file is not valid UTF-8, so it is read as Windows-1252; save it as UTF-8");
    }
    return true;
}

static const tn_source *read_source(tn_document *document, const tn_file_desc *file, bool exact) {
    tn_bytes contents = {0};
    bool guessed = false;
    const tn_source *source = NULL;
    if (fetch(document, file, &contents) && decode(document, file->path, &contents, &guessed)) {
        char *text = (char *)contents.items;
        size_t size = unify_line_ends(text, contents.count);
        if (!exact && skip_ascii(text, text + size) < text + size) size = tn_join_accents(text, size);
        text[size] = '\0';
        contents.count = (uint32_t)size;
        source = adopt(document, file, &contents);
    }
    if (!source) tn_array_free(document->allocator, &contents);
    return source && check_text(document, source, guessed) ? source : NULL;
}

const tn_source *tn_read_source(tn_document *document, const tn_file_desc *file) {
    return read_source(document, file, false);
}

const tn_source *tn_read_exact_source(tn_document *document, const tn_file_desc *file) {
    return read_source(document, file, true);
}
