// Source files: from bytes in any usual encoding to UTF-8 with plain line ends, and from offsets to lines and columns.
#include "source.h"

#include "base/file.h"
#include "base/utf8.h"
#include "builder.h"
#include "encoding.h"

enum { LINE_MARK_SPACING = 1024 };

// ---- Encodings ----

static bool starts_with(const tn_bytes *contents, size_t offset, const char *mark, size_t size) {
    return contents->count - offset >= size && memcmp(contents->items + offset, mark, size) == 0;
}

const char *tn_skip_ascii(const char *at, const char *end) {
    for (uint64_t eight; end - at >= 8; at += 8) {
        memcpy(&eight, at, 8);
        if (eight & 0x8080808080808080U) break;
    }
    while (at < end && !(*at & 0x80)) at++;
    return at;
}

const char *tn_skip_utf8(const char *at, const char *end) {
    while ((at = tn_skip_ascii(at, end)) < end) {
        const char *start = at;
        if (tn_utf8_next(&at, end) == TN_NOT_UTF8) return start;
    }
    return end;
}

static void unify_line_ends(tn_bytes *contents) {
    char *text = (char *)contents->items;
    char *written = memchr(text, '\r', contents->count);
    if (!written) return;
    for (const char *at = written, *end = text + contents->count; at < end; at++) {
        bool is_return = *at == '\r';
        if (is_return && at + 1 < end && at[1] == '\n') continue;
        *written++ = (char)(is_return ? '\n' : *at);
    }
    contents->count = (uint32_t)(written - text);
}

// ---- Lines and columns ----

static tn_line_mark walk(const char *text, tn_line_mark here, size_t from, size_t to) {
    for (const char *next; (next = memchr(text + from, '\n', to - from));) {
        from = (size_t)(next - text) + 1;
        here = (tn_line_mark){here.line + 1, 1, (uint32_t)from};
    }
    for (; from < to; from++) here.column += (text[from] & 0xC0) != 0x80;
    return here;
}

tn_line_mark tn_line_mark_at(const tn_source *source, size_t offset) {
    if (offset > source->size) offset = source->size;
    size_t index = offset / LINE_MARK_SPACING;
    return walk(source->text, source->line_marks[index], index * LINE_MARK_SPACING, offset);
}

tn_place tn_place_of_line(const tn_source *source, int line) {
    uint32_t wanted = line > 1 ? (uint32_t)line : 1;
    size_t low = 0;
    for (size_t high = source->size / LINE_MARK_SPACING; low < high;) {
        size_t middle = (low + high + 1) / 2;
        if (source->line_marks[middle].line < wanted) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    const char *at = source->text + low * LINE_MARK_SPACING;
    for (uint32_t here = source->line_marks[low].line; here < wanted && *at; at++) here += *at == '\n';
    return source->start + (uint32_t)(at + strspn(at, " \t") - source->text);
}

static bool set_line_marks(tn_document *document, tn_source *source) {
    size_t count = source->size / LINE_MARK_SPACING + 1;
    tn_line_mark *line_marks = tn_document_allocate(document, count * sizeof *line_marks);
    if (!line_marks) return false;
    line_marks[0] = (tn_line_mark){1, 1, 0};
    for (size_t i = 1; i < count; i++) {
        line_marks[i] = walk(source->text, line_marks[i - 1], (i - 1) * LINE_MARK_SPACING, i * LINE_MARK_SPACING);
    }
    source->line_marks = line_marks;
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
        tn_status status = tn_fs_read(document->file_system, document->allocator, &document->log, file->path,
                                      TN_MOST_FILE_BYTES, contents);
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

// Replaces the contents with the UTF-8 of what follows their first `skipped` bytes.
static bool convert(tn_document *document, const char *path, tn_encoding from, size_t skipped, tn_bytes *contents) {
    tn_bytes text = {0};
    tn_status status =
        tn_to_utf8(document->allocator, from, (char *)contents->items + skipped, contents->count - skipped, &text);
    tn_array_free(document->allocator, contents);
    *contents = text;
    if (status == TN_OUT_OF_MEMORY) return tn_document_exhausted(document);
    if (status == TN_ENCODING)
        return refuse(document, path, status, "this UTF-16 file is damaged: it holds half of a character");
    return !status || refuse(document, path, TN_ENCODING,
                             "this file is not UTF-8, and this system's iconv cannot convert it; save it as UTF-8");
}

// Turns the contents into UTF-8 with plain line ends and no byte-order mark. If it had to take them for Windows-1252,
// `first_bad` gets the number of the character that the first byte which was not UTF-8 has become.
static bool decode(tn_document *document, const char *path, tn_bytes *contents, size_t *first_bad) {
    if (starts_with(contents, 0, "\xFF\xFE\0\0", 4) || starts_with(contents, 0, "\0\0\xFE\xFF", 4)) {
        return refuse(document, path, TN_ENCODING, "this file is in UTF-32; save it as UTF-8");
    }
    bool is_little = starts_with(contents, 0, "\xFF\xFE", 2);
    if (is_little || starts_with(contents, 0, "\xFE\xFF", 2)) {
        if (!convert(document, path, is_little ? TN_UTF16_LITTLE : TN_UTF16_BIG, 2, contents)) return false;
        unify_line_ends(contents);
        return true;
    }
    uint32_t marks = 0;
    while (starts_with(contents, marks, "\xEF\xBB\xBF", 3)) marks += 3;
    contents->count -= marks;
    if (marks) memmove(contents->items, contents->items + marks, contents->count);
    unify_line_ends(contents);
    const char *text = (const char *)contents->items;
    size_t sound = (size_t)(tn_skip_utf8(text, text + contents->count) - text);
    if (sound == contents->count) return true;
    *first_bad = sound;
    return convert(document, path, TN_WINDOWS_1252, 0, contents);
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
    if (!set_line_marks(document, source)) return NULL;
    if (tn_array_push(document->allocator, &document->sources, source)) return source;
    tn_document_exhausted(document);
    return NULL;
}

static bool check_text(tn_document *document, const tn_source *source, size_t first_bad) {
    size_t zero = strlen(source->text);
    if (zero < source->size) {
        tn_node at = tn_span(source, zero, 1);
        tn_error_at(document, &at, TN_ENCODING,
                    "this file holds a zero byte, so it is not text, or is UTF-16 with no byte-order mark; save it as "
                    "UTF-8 text");
        return false;
    }
    if (first_bad != SIZE_MAX) {
        tn_node at = tn_span(source, tn_seek_character(tn_piece_of(source->text), &(tn_text_cursor){0}, first_bad), 1);
        tn_warn_at(document, &at, TN_ENCODING,
                   "this file is not valid UTF-8, so it is read as Windows-1252; save it as UTF-8");
    }
    return true;
}

const tn_source *tn_read_source(tn_document *document, const tn_file_desc *file) {
    tn_bytes contents = {0};
    size_t first_bad = SIZE_MAX;
    const tn_source *source = NULL;
    if (fetch(document, file, &contents) && decode(document, file->path, &contents, &first_bad)) {
        contents.items[contents.count] = 0;
        source = adopt(document, file, &contents);
    }
    if (!source) tn_array_free(document->allocator, &contents);
    return source && check_text(document, source, first_bad) ? source : NULL;
}
