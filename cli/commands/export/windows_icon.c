// Putting an icon in a Windows program with no linker: the player has no resources, and gets a last section of them.
// The offsets are those of Microsoft's "PE Format", for a 64-bit program.
#include "export.h"

#include <string.h>

enum { SIGNATURE_PLACE = 0x3C }; // in the file. The rest count from the signature.
enum { SECTION_COUNT = 6, OPTIONAL_SIZE = 20, OPTIONAL_HEADER = 24, SECTION_ALIGNMENT = 56, FILE_ALIGNMENT = 60 };
enum { IMAGE_SIZE = 80, HEADERS_SIZE = 84, CHECKSUM = 88, RESOURCE_TABLE = 152, SECTION_ROW_SIZE = 40 };
enum { READABLE_DATA = 0x40000040 };

// Resources are a tree of folders, by type, by id and by language. Each leaf points at a record of where its bytes are.
enum { FOLDER_SIZE = 16, ENTRY_SIZE = 8, RECORD_SIZE = 16, ICON_TYPE = 3, GROUP_TYPE = 14 };
enum { GROUP_HEADER_SIZE = 6, GROUP_ROW_SIZE = 14 };
static const uint32_t leads_to_folder = 0x80000000U;

static const int sides[] = {16, 24, 32, 48, 64, 256};
enum { PICTURE_COUNT = TN_COUNT_OF(sides), LEAF_COUNT = PICTURE_COUNT + 1 }; // the last is the group, which lists them

enum {
    ICONS_FOLDER = FOLDER_SIZE + 2 * ENTRY_SIZE,
    GROUPS_FOLDER = ICONS_FOLDER + FOLDER_SIZE + PICTURE_COUNT * ENTRY_SIZE,
    LANGUAGE_FOLDERS = GROUPS_FOLDER + FOLDER_SIZE + ENTRY_SIZE,
    RECORDS = LANGUAGE_FOLDERS + LEAF_COUNT * (FOLDER_SIZE + ENTRY_SIZE),
    GROUP = RECORDS + LEAF_COUNT * RECORD_SIZE,
    GROUP_SIZE = GROUP_HEADER_SIZE + PICTURE_COUNT * GROUP_ROW_SIZE,
};

static size_t get(const uint8_t *bytes, int size) {
    size_t number = 0;
    for (int i = size; i-- > 0;) number = number << 8 | bytes[i];
    return number;
}

static void set(uint8_t *bytes, int size, size_t number) {
    for (int i = 0; i < size; i++) bytes[i] = (uint8_t)(number >> 8 * i);
}

static void add_entry(uint8_t *folder, size_t id, size_t target) {
    uint8_t *count = folder + FOLDER_SIZE - 2;
    uint8_t *entry = folder + FOLDER_SIZE + get(count, 2) * ENTRY_SIZE;
    set(entry, 4, id);
    set(entry + 4, 4, target);
    set(count, 2, get(count, 2) + 1);
}

static void add_leaf(uint8_t *section, size_t leaf, size_t address, size_t size) {
    size_t languages = LANGUAGE_FOLDERS + leaf * (FOLDER_SIZE + ENTRY_SIZE);
    size_t record = RECORDS + leaf * RECORD_SIZE;
    bool is_group = leaf == PICTURE_COUNT;
    add_entry(section + (is_group ? GROUPS_FOLDER : ICONS_FOLDER), is_group ? 1 : leaf + 1,
              languages | leads_to_folder);
    add_entry(section + languages, 0, record);
    set(section + record, 4, address);
    set(section + record + 4, 4, size);
}

static bool add_picture(const export_job *job, size_t index, size_t address, tn_bytes *section) {
    tn_bytes png = {0};
    size_t start = tn_align_up(section->count, 8);
    bool added =
        draw_icon(job, sides[index], &png) && (tn_array_extend(&heap, section, start + png.count) || lack_memory(job));
    if (added) {
        memcpy(section->items + start, png.items, png.count);
        add_leaf(section->items, index, address + start, png.count);
        uint8_t *row = section->items + GROUP + GROUP_HEADER_SIZE + index * GROUP_ROW_SIZE;
        row[0] = row[1] = (uint8_t)sides[index]; // 0 stands for 256
        set(row + 4, 2, 1);                      // planes
        set(row + 6, 2, 32);                     // bits a pixel
        set(row + 8, 4, png.count);
        set(row + 12, 2, index + 1);
    }
    tn_array_free(&heap, &png);
    return added;
}

// `address` is where the section will lie in memory, from the program's start.
static bool make_section(const export_job *job, size_t address, tn_bytes *section) {
    if (!tn_array_extend(&heap, section, GROUP + GROUP_SIZE)) return lack_memory(job);
    add_entry(section->items, ICON_TYPE, ICONS_FOLDER | leads_to_folder);
    add_entry(section->items, GROUP_TYPE, GROUPS_FOLDER | leads_to_folder);
    add_leaf(section->items, PICTURE_COUNT, address + GROUP, GROUP_SIZE);
    set(section->items + GROUP + 2, 2, 1); // icons, and not cursors
    set(section->items + GROUP + 4, 2, PICTURE_COUNT);
    bool made = true;
    for (size_t i = 0; made && i < PICTURE_COUNT; i++) made = add_picture(job, i, address, section);
    return made;
}

// Where the new section's row goes, from the signature. 0 if this is no program that can take one.
static size_t find_free_row(const tn_bytes *program, size_t *signature) {
    *signature = program->count > SIGNATURE_PLACE + 4 ? get(program->items + SIGNATURE_PLACE, 4) : program->count;
    if (*signature + RESOURCE_TABLE + 8 > program->count) return 0;
    const uint8_t *header = program->items + *signature;
    size_t row = OPTIONAL_HEADER + get(header + OPTIONAL_SIZE, 2) + get(header + SECTION_COUNT, 2) * SECTION_ROW_SIZE;
    size_t room = get(header + HEADERS_SIZE, 4);
    bool fits = *signature + row + SECTION_ROW_SIZE <= room && room <= program->count;
    return fits && memcmp(header, "PE\0", 4) == 0 && !get(header + RESOURCE_TABLE, 4) ? row : 0;
}

bool put_icon_in_program(const export_job *job, tn_bytes *program) {
    if (!tn_describe_game(job->source->knowledge).icon.id) return true;
    size_t signature;
    size_t row = find_free_row(program, &signature);
    if (!row) return !tn_fail(job->log, TN_DAMAGED_FILE, "the player for windows is damaged; run `make players` again");
    size_t address = get(program->items + signature + IMAGE_SIZE, 4);
    size_t alignment = get(program->items + signature + FILE_ALIGNMENT, 4);
    size_t start = tn_align_up(program->count, alignment);

    tn_bytes section = {0};
    bool added = make_section(job, address, &section) &&
                 (tn_array_extend(&heap, program, tn_align_up(start + section.count, alignment)) || lack_memory(job));
    if (added) {
        memcpy(program->items + start, section.items, section.count);
        uint8_t *header = program->items + signature;
        memcpy(header + row, ".rsrc\0\0", 8);
        const size_t cells[] = {section.count, address, program->count - start, start, 0, 0, 0, READABLE_DATA};
        for (size_t i = 0; i < TN_COUNT_OF(cells); i++) set(header + row + 8 + i * 4, 4, cells[i]);
        set(header + SECTION_COUNT, 2, get(header + SECTION_COUNT, 2) + 1);
        set(header + IMAGE_SIZE, 4, tn_align_up(address + section.count, get(header + SECTION_ALIGNMENT, 4)));
        set(header + CHECKSUM, 4, 0); // only a driver needs one
        set(header + RESOURCE_TABLE, 4, address);
        set(header + RESOURCE_TABLE + 4, 4, section.count);
    }
    tn_array_free(&heap, &section);
    return added;
}
