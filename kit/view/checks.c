// The names inside a Sprite and a Meter. To the bake they are text, so set-up checks them.
#include "view.h"

enum { MESSAGE_SIZE = 512 };

// A log that says whose mistake each diagnostic is.
typedef struct blame {
    tn_log log;
    const char *owner, *field;
} blame;

static void report_blamed(void *user, const tn_diagnostic *diagnostic) {
    const blame *at = user;
    char message[2 * MESSAGE_SIZE];
    (void)snprintf(message, sizeof message, "%s of %s: %s", at->field, at->owner ? at->owner : "an entity",
                   diagnostic->message);
    tn_diagnostic blamed = *diagnostic;
    blamed.message = message;
    tn_send_diagnostic(at->log, &blamed);
}

static tn_status refuse(blame *at, tn_status status, const char *name, const char *reason) {
    char message[MESSAGE_SIZE];
    (void)snprintf(message, sizeof message, "'%.200s' %s", name, reason);
    report_blamed(at, &(tn_diagnostic){.status = status, .message = message});
    return status;
}

// Digits with at most one point. strtof would follow the locale.
static bool read_constant(const char *text, float *number) {
    size_t whole = strspn(text, "0123456789");
    size_t fraction = text[whole] == '.' ? strspn(text + whole + 1, "0123456789") : 0;
    if (whole == 0 || whole + fraction > 30 || text[whole + (fraction ? fraction + 1 : 0)]) return false;
    double value = 0;
    for (const char *digit = text; *digit; digit++) value = *digit == '.' ? value : value * 10 + (*digit - '0');
    for (size_t i = 0; i < fraction; i++) value /= 10;
    *number = (float)value;
    return true;
}

static tn_status bind_reading(const tn_knowledge *knowledge, const char *path, blame at, tn_meter_source *reading) {
    *reading = (tn_meter_source){0};
    if (read_constant(path, &reading->constant)) return TN_OK;
    tn_status status = tn_locate_field(knowledge, path, (tn_log){report_blamed, &at}, &reading->place);
    if (status != TN_OK) return status;
    if (reading->place.kind > TN_RESOURCE) return refuse(&at, TN_WRONG_KIND, path, "is in no aspect or resource");
    tn_field_type type = reading->place.type;
    if (type != TN_NUMBER && type != TN_PRECISE && type != TN_INTEGER && type != TN_UNSIGNED) {
        return refuse(&at, TN_WRONG_TYPE, path, "is not a number or an integer");
    }
    return TN_OK;
}

tn_status tn_bind_meter(const tn_knowledge *knowledge, const char *field, const char *full, const char *owner,
                        tn_log log, tn_meter_readings *readings) {
    tn_status status = bind_reading(knowledge, field, (blame){log, owner, "Meter.field"}, &readings->value);
    if (status != TN_OK) return status;
    if (*full) return bind_reading(knowledge, full, (blame){log, owner, "Meter.full"}, &readings->full);

    char path[MESSAGE_SIZE];
    (void)snprintf(path, sizeof path, "%.*s.max", (int)strcspn(field, "."), field);
    if (bind_reading(knowledge, path, (blame){tn_log_nowhere(), NULL, ""}, &readings->full) != TN_OK)
        readings->full = (tn_meter_source){0};
    return TN_OK;
}

bool tn_is_variant_of(const char *own, const char *name) {
    size_t length = strlen(name);
    if (strncmp(own, name, length) != 0) return false;
    own += length;
    return !*own || strcmp(own, "_side") == 0 || strcmp(own, "_up") == 0 || strcmp(own, "_down") == 0;
}

// A Sprite with no animations at all may only be naming one for another entity, as a state's grant does.
static tn_status check_sprite(const tn_knowledge *knowledge, const Sprite *sprite, blame at) {
    int count = 0;
    const Sprite_animations_item *animations =
        tn_known_items(knowledge, sprite->animations, sizeof *animations, &count);
    const char *name = tn_known_text(knowledge, sprite->animation);
    tn_sprite_sheet sheet = tn_describe_sprite_sheet(knowledge, sprite->sheet);
    if (!*name || count + sheet.tag_count == 0) return TN_OK;
    for (int i = 0; i < sheet.tag_count; i++) {
        if (tn_is_variant_of(tn_known_text(knowledge, sheet.tags[i].name), name)) return TN_OK;
    }
    for (int i = 0; i < count; i++) {
        if (tn_is_variant_of(tn_known_text(knowledge, animations[i].name), name)) return TN_OK;
    }
    return refuse(&at, TN_UNKNOWN_NAME, name, "is not among its animations");
}

static tn_status check_meter(const tn_knowledge *knowledge, const Meter *meter, const char *owner, tn_log log) {
    const char *field = tn_known_text(knowledge, meter->field);
    const char *full = tn_known_text(knowledge, meter->full);
    tn_meter_readings readings;
    tn_status status = tn_bind_meter(knowledge, field, full, owner, log, &readings);
    // A row of icons is as long as its number. A bar needs an end.
    if (status != TN_OK || *full || readings.full.place.shape.id || meter->icon.being.id) return status;
    return refuse(&(blame){log, owner, "Meter.field"}, TN_MISSING_FIELD, field,
                  "has no max beside it, so set Meter.full to a number or a field");
}

tn_status tn_check_looks(const tn_knowledge *knowledge, tn_log log) {
    enum { MOST_MISTAKES = 100 };
    tn_lens sprites = tn_lens_for(knowledge, tn_shape_of(knowledge, Sprite));
    tn_lens meters = tn_lens_for(knowledge, tn_shape_of(knowledge, Meter));
    uint32_t being_count = (uint32_t)tn_describe_game(knowledge).being_count;
    tn_status first = TN_OK;
    int mistakes = 0;
    for (tn_being being = {1}; being.id <= being_count && mistakes < MOST_MISTAKES; being.id++) {
        const Sprite *sprite = tn_through(sprites, being, Sprite);
        const Meter *meter = tn_through(meters, being, Meter);
        const char *name = tn_being_name(knowledge, being);
        tn_status of_sprite = sprite ? check_sprite(knowledge, sprite, (blame){log, name, "Sprite.animation"}) : TN_OK;
        tn_status of_meter = meter ? check_meter(knowledge, meter, name, log) : TN_OK;
        mistakes += (of_sprite != TN_OK) + (of_meter != TN_OK);
        if (first == TN_OK) first = of_sprite != TN_OK ? of_sprite : of_meter;
    }
    return first;
}
