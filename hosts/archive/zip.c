// Zips, through minizip.
#include "zip.h"

#include "base/buffer.h"
#include "base/utf8.h"

#include <minizip/unzip.h>
#include <minizip/zip.h>

#include <string.h>

enum { ENCRYPTED_FLAG = 1, UTF8_FLAG = 1 << 11, MADE_ON_UNIX = 3 << 8 | 20, MOST_NAME_SIZE = 1024 };
enum { UNIX_KIND = 0170000, UNIX_LINK = 0120000, UNIX_FILE = 0100000, UNIX_MODE_SHIFT = 16 };

// ---- Memory, as the file that minizip wants ----

typedef struct stream {
    tn_bytes bytes;
    const tn_allocator *allocator; // NULL when it is only read
    size_t at;
} stream;

static voidpf open_stream(voidpf file, const void *name, int mode) {
    (void)name, (void)mode;
    return file;
}

static uLong read_stream(voidpf unused, voidpf opened, void *bytes, uLong size) {
    (void)unused;
    stream *file = opened;
    if (size > file->bytes.count - file->at) size = (uLong)(file->bytes.count - file->at);
    if (size) memcpy(bytes, file->bytes.items + file->at, size);
    file->at += size;
    return size;
}

static uLong write_stream(voidpf unused, voidpf opened, const void *bytes, uLong size) {
    (void)unused;
    stream *file = opened;
    if (!size || !tn_array_extend(file->allocator, &file->bytes, file->at + size)) return 0;
    memcpy(file->bytes.items + file->at, bytes, size);
    file->at += size;
    return size;
}

static ZPOS64_T tell_stream(voidpf unused, voidpf opened) {
    (void)unused;
    return ((stream *)opened)->at;
}

static long seek_stream(voidpf unused, voidpf opened, ZPOS64_T offset, int origin) {
    (void)unused;
    stream *file = opened;
    if (origin == ZLIB_FILEFUNC_SEEK_CUR) offset += file->at;
    if (origin == ZLIB_FILEFUNC_SEEK_END) offset += file->bytes.count;
    if (offset > file->bytes.count) return -1;
    file->at = (size_t)offset;
    return 0;
}

static int succeed(voidpf unused, voidpf opened) {
    (void)unused, (void)opened;
    return 0;
}

static zlib_filefunc64_def functions_of(stream *file) {
    return (zlib_filefunc64_def){open_stream, read_stream, write_stream, tell_stream,
                                 seek_stream, succeed,     succeed,      file};
}

// ---- Reading ----

typedef struct reader {
    unzFile zip;
    const char *folder;
    tn_bundle *bundle;
    const tn_log *log;
    uint64_t total_size;

    unz_file_info64 entry;
    tn_buffer path;   // the entry's, in the bundle
    const char *name; // the part of that which the zip gave
} reader;

static tn_status refuse_damaged(const reader *reading) {
    return tn_report(reading->log, (tn_diagnostic){.status = TN_DAMAGED_FILE, .file = reading->folder},
                     "this is not a zip, or it is damaged or cut short");
}

static tn_status refuse_entry(const reader *reading, tn_status status, const char *fault) {
    return tn_report(reading->log, (tn_diagnostic){.status = status, .file = reading->folder}, "'%s' in this zip %s",
                     reading->name, fault);
}

static bool is_utf8(const char *text) {
    for (const char *end = text + strlen(text); text < end;) {
        if (tn_utf8_next(&text, end) == TN_NOT_UTF8) return false;
    }
    return true;
}

// Windows' own tools write names in the code page of DOS, and some write a backslash between them.
static void put_name(tn_buffer *path, const char *name) {
    static const uint16_t dos_letters[] = u"ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐"
                                          u"└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00A0";
    _Static_assert(TN_COUNT_OF(dos_letters) == 129, "one letter for each byte from 128 up");
    bool is_dos = !is_utf8(name);
    if (name[0] == '.' && name[1] == '/') name += 2;
    for (; *name; name++) {
        char letter[4] = {(char)(*name == '\\' ? '/' : *name)};
        unsigned char byte = (unsigned char)*name;
        tn_put_bytes(path, letter, is_dos && byte >= 128 ? tn_utf8_encode(dos_letters[byte - 128], letter) : 1);
    }
}

static tn_status describe_entry(reader *reading) {
    char name[MOST_NAME_SIZE] = "";
    if (unzGetCurrentFileInfo64(reading->zip, &reading->entry, name, sizeof name - 1, NULL, 0, NULL, 0) != UNZ_OK)
        return refuse_damaged(reading);
    tn_buffer_clear(&reading->path);
    tn_put_format(&reading->path, "%s/", reading->folder);
    put_name(&reading->path, name);
    if (reading->path.status) return tn_fail(reading->log, TN_OUT_OF_MEMORY, "memory ran out while a zip was read");
    reading->name = tn_buffer_text(&reading->path) + strlen(reading->folder) + 1;
    if (reading->entry.size_filename < sizeof name) return TN_OK;
    return refuse_entry(reading, TN_PAST_LIMIT, "has a path longer than the limit of 1023 bytes");
}

static tn_status check_entry(reader *reading) {
    const unz_file_info64 *entry = &reading->entry;
    if (!tn_leads_down(reading->name)) return refuse_entry(reading, TN_OUTSIDE_PACKAGE, "may lead outside it");
    if ((entry->external_fa >> UNIX_MODE_SHIFT & UNIX_KIND) == UNIX_LINK)
        return refuse_entry(reading, TN_OUTSIDE_PACKAGE, "is a link; put the file itself there");
    if (entry->flag & ENCRYPTED_FLAG) return refuse_entry(reading, TN_UNKNOWN_FORMAT, "needs a password");
    if (entry->compression_method != 0 && entry->compression_method != Z_DEFLATED)
        return refuse_entry(reading, TN_UNKNOWN_FORMAT, "is packed by a method other than Deflate");
    if (entry->uncompressed_size > TN_MOST_ZIP_SIZE - reading->total_size)
        return refuse_entry(reading, TN_PAST_LIMIT, "takes it past the limit of 256 MiB, unpacked");
    reading->total_size += entry->uncompressed_size;
    return TN_OK;
}

// minizip gives no more than the size that was stated, and then checks the sum.
static tn_status unpack_entry(reader *reading) {
    const char *path = tn_buffer_text(&reading->path);
    if (tn_find_in_bundle(reading->bundle, path)) return refuse_entry(reading, TN_DUPLICATE_NAME, "is there twice");
    const tn_bundled_file *file = tn_add_to_bundle(reading->bundle, path, NULL, reading->entry.uncompressed_size);
    if (!file) return refuse_entry(reading, TN_OUT_OF_MEMORY, "does not fit in memory");
    if (unzOpenCurrentFile(reading->zip) != UNZ_OK) return refuse_damaged(reading);
    bool is_whole = unzReadCurrentFile(reading->zip, file->bytes, (unsigned)file->size) == (int)file->size;
    return unzCloseCurrentFile(reading->zip) == UNZ_OK && is_whole ? TN_OK : refuse_damaged(reading);
}

static tn_status visit_files(reader *reading, uint64_t count, tn_status (*visit)(reader *reading)) {
    tn_status status = TN_OK;
    for (uint64_t i = 0; i < count && !status; i++) {
        if ((i ? unzGoToNextFile : unzGoToFirstFile)(reading->zip) != UNZ_OK) return refuse_damaged(reading);
        status = describe_entry(reading);
        if (!status && reading->path.text.items[reading->path.text.count - 1] != '/') status = visit(reading);
    }
    return status;
}

tn_status tn_unzip(const tn_bytes *zip, const char *folder, tn_bundle *bundle, const tn_log *log) {
    stream file = {.bytes = *zip};
    zlib_filefunc64_def functions = functions_of(&file);
    reader reading = {unzOpen2_64("", &functions), folder, bundle, log, .path.allocator = bundle->allocator};
    unz_global_info64 whole = {0};
    tn_status status = TN_OK;
    if (!reading.zip || unzGetGlobalInfo64(reading.zip, &whole) != UNZ_OK) status = refuse_damaged(&reading);
    if (whole.number_entry > TN_MOST_ZIP_FILES) {
        status = tn_report(log, (tn_diagnostic){.status = TN_PAST_LIMIT, .file = folder},
                           "this zip holds more files than the limit of %d", TN_MOST_ZIP_FILES);
    }
    // Nothing is unpacked until all is known to be within the limits.
    if (!status) status = visit_files(&reading, whole.number_entry, check_entry);
    if (!status) status = visit_files(&reading, whole.number_entry, unpack_entry);
    if (reading.zip) (void)unzClose(reading.zip);
    (void)tn_buffer_finish(&reading.path);
    return status;
}

// ---- Writing ----

static bool pack_file(zipFile zip, const tn_bundled_file *file) {
    const zip_fileinfo facts = {.tmz_date = {.tm_mday = 1, .tm_year = 2000},
                                .external_fa = (uLong)(UNIX_FILE | (file->is_program ? 0755 : 0644))
                                               << UNIX_MODE_SHIFT};
    return zipOpenNewFileInZip4_64(zip, file->path, &facts, NULL, 0, NULL, 0, NULL, Z_DEFLATED, Z_DEFAULT_COMPRESSION,
                                   0, -MAX_WBITS, DEF_MEM_LEVEL, Z_DEFAULT_STRATEGY, NULL, 0, MADE_ON_UNIX, UTF8_FLAG,
                                   0) == ZIP_OK &&
           zipWriteInFileInZip(zip, file->bytes, (unsigned)file->size) == ZIP_OK && zipCloseFileInZip(zip) == ZIP_OK;
}

bool tn_zip(const tn_bundle *bundle, const char *comment, tn_bytes *zip) {
    stream file = {.allocator = bundle->allocator};
    zlib_filefunc64_def functions = functions_of(&file);
    zipFile opened = zipOpen2_64("", APPEND_STATUS_CREATE, NULL, &functions);
    bool packed = opened != NULL;
    for (uint32_t i = 0; packed && i < bundle->files.count; i++) packed = pack_file(opened, &bundle->files.items[i]);
    if (opened && zipClose(opened, comment) != ZIP_OK) packed = false;
    *zip = file.bytes;
    return packed;
}
