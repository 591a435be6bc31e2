// Opening each asset as what it is used for.
#include "checking.h"
#include "wav.h"

#include "base/file.h"
#include "draw/font_file.h"
#include "draw/picture_file.h"
#include "sound/ogg_file.h"

#include <string.h>

enum { MOST_SOUND_SIZE = 1024 * 1024 * 1024 };

static const char lfs_pointer[] = "version https://git-lfs.github.com/spec/";

// Sets `*why` for a file that does not open.
static tn_status open_as(tn_checker *checker, const char *path, tn_asset_use use, tn_opened_asset *opened,
                         const char **why) {
    static const size_t limits[] = {TN_MOST_PICTURE_FILE_SIZE, MOST_SOUND_SIZE, TN_MOST_FONT_SIZE};
    const tn_allocator *allocator = &checker->desc->allocator;
    const tn_file_system *fs = &checker->catalog->file_system;
    if (tn_fs_starts_with(fs, path, lfs_pointer, strlen(lfs_pointer))) {
        *why = "it is a Git LFS pointer, and `git lfs pull` fetches the file itself";
        return TN_BAD_ASSET;
    }
    if (use == TN_AS_ANYTHING) return TN_OK;
    const tn_log nowhere = tn_log_nowhere();
    tn_bytes file = {0};
    tn_status status = tn_fs_read(fs, allocator, &nowhere, path, limits[use], &file);
    if (status) {
        *why = status == TN_PAST_LIMIT ? "it is too large" : "it cannot be read";
    } else if (file.count == 0) {
        *why = "it is empty";
        status = TN_BAD_ASSET;
    } else if (use == TN_AS_PICTURE) {
        status = tn_check_picture(allocator, &file, &opened->width, &opened->height, why);
    } else if (use == TN_AS_FONT) {
        status = tn_check_font(allocator, file.items, file.count, why);
    } else if (tn_is_ogg(file.items, file.count)) {
        status = tn_check_ogg(allocator, file.items, file.count, why);
    } else {
        *why = tn_fault_in_wav(file.items, file.count);
        status = *why ? TN_BAD_ASSET : TN_OK;
    }
    tn_array_free(allocator, &file);
    return status;
}

static tn_status open_embedded(tn_checker *checker, tn_range bytes, tn_opened_asset *opened, const char **why) {
    const tn_allocator *allocator = &checker->desc->allocator;
    tn_bytes file = {0};
    if (!tn_array_append(allocator, &file, checker->catalog->data.items + bytes.first, bytes.count))
        return TN_OUT_OF_MEMORY;
    tn_status status = tn_check_picture(allocator, &file, &opened->width, &opened->height, why);
    tn_array_free(allocator, &file);
    return status;
}

const tn_opened_asset *tn_check_asset(tn_checker *checker, tn_asset asset, tn_asset_use use, const tn_subject *subject,
                                      const char *shape, const char *field) {
    static const char uses[][16] = {"as a picture", "as a sound", "as a font", "at all"};
    tn_range embedded = asset.id ? checker->catalog->assets.items[asset.id].embedded : (tn_range){0};
    const char *path = embedded.count ? "this embedded image" : tn_asset_file(checker->knowledge, asset);
    if (!checker->assets || !path) return NULL;
    tn_opened_asset *opened = &checker->assets[asset.id];
    if (opened->tried & 1U << use) return opened;
    opened->tried |= 1U << use;
    const char *why = "";
    tn_status status =
        embedded.count ? open_embedded(checker, embedded, opened, &why) : open_as(checker, path, use, opened, &why);
    if (status == TN_OUT_OF_MEMORY) tn_checker_exhausted(checker);
    if (status == TN_OK || status == TN_OUT_OF_MEMORY) return opened;

    const tn_source_map *map = checker->knowledge->sources;
    tn_blame blame = subject ? tn_blame_for(checker, subject, shape, field) : (tn_blame){0};
    if (!subject && map) blame.at = tn_locate_asset(map, asset);
    blame.topic = asset.id;
    tn_report_mistake(checker, blame, TN_BAD_ASSET, "%s cannot be used %s: %s", path, uses[use], why);
    return opened;
}

static tn_asset_use use_by_ending(const char *path) {
    static const struct {
        char ending[6];
        tn_asset_use use;
    } known[] = {{".png", TN_AS_PICTURE}, {".jpg", TN_AS_PICTURE}, {".jpeg", TN_AS_PICTURE},
                 {".bmp", TN_AS_PICTURE}, {".gif", TN_AS_PICTURE}, {".wav", TN_AS_SOUND},
                 {".ogg", TN_AS_SOUND},   {".ttf", TN_AS_FONT},    {".otf", TN_AS_FONT}};
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < TN_COUNT_OF(known); i++) {
        if (tn_slips_between(ending, known[i].ending, 0) == 0) return known[i].use;
    }
    return TN_AS_ANYTHING;
}

void tn_check_other_assets(tn_checker *checker) {
    const tn_catalog *catalog = checker->catalog;
    if (!checker->assets) return;
    tn_check_asset(checker, catalog->game.icon, TN_AS_PICTURE, NULL, NULL, NULL);
    for (uint32_t i = 0; i < catalog->tilesets.count; i++)
        tn_check_asset(checker, catalog->tilesets.items[i].image, TN_AS_PICTURE, NULL, NULL, NULL);
    for (uint32_t i = 0; i < catalog->tiles.count; i++)
        tn_check_asset(checker, catalog->tiles.items[i].image, TN_AS_PICTURE, NULL, NULL, NULL);
    for (uint32_t i = 0; i < catalog->stacked.count; i++)
        tn_check_asset(checker, catalog->stacked.items[i].image, TN_AS_PICTURE, NULL, NULL, NULL);
    for (tn_asset asset = {1}; asset.id < catalog->assets.count; asset.id++) {
        const char *name = tn_catalog_text(catalog, catalog->assets.items[asset.id].path);
        if (!checker->assets[asset.id].tried) tn_check_asset(checker, asset, use_by_ending(name), NULL, NULL, NULL);
    }
}
