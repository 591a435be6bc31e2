// What the stages of a fit share.
#include "fitting.h"

#include <string.h>

bool tn_fit_has_room(tn_fitting *fit, bool succeeded) {
    if (!succeeded) tn_refuse_fit(fit, TN_OUT_OF_MEMORY, "memory ran out while structs were fitted to content");
    return succeeded;
}

void tn_refuse_fit(tn_fitting *fit, tn_status status, const char *format, ...) {
    // What looks like a mistake may only be what there was no room to keep.
    if (fit->status == TN_OUT_OF_MEMORY) return;
    va_list arguments;
    va_start(arguments, format);
    (void)tn_report_list(&fit->desc->log, (tn_diagnostic){.severity = TN_ERROR, .status = status}, format, arguments);
    va_end(arguments);
    fit->status = status;
}

void tn_refuse_struct(tn_fitting *fit, const char *type, const char *member, const char *format, ...) {
    char problem[TN_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(problem, sizeof problem, format, arguments);
    va_end(arguments);
    tn_refuse_fit(fit, TN_STRUCT_MISMATCH, "the struct %s%s%s %s", type, *member ? "." : "", member, problem);
}

tn_text tn_fit_text(tn_fitting *fit, const char *text) {
    uint32_t id = tn_intern(&fit->catalog.allocator, &fit->catalog.texts, text, strlen(text));
    return (tn_text){tn_fit_has_room(fit, id != TN_NOT_INTERNED) ? id : 0};
}

static uint32_t fitted_text_id(const tn_fitting *fit, const char *name) {
    return name ? tn_interner_find(&fit->catalog.texts, name, strlen(name)) : TN_NOT_INTERNED;
}

tn_shape tn_fitted_shape(const tn_fitting *fit, const char *name) {
    uint32_t text = fitted_text_id(fit, name);
    for (tn_shape shape = {1}; shape.id < fit->catalog.shapes.count; shape.id++) {
        if (fit->catalog.shapes.items[shape.id].name.id == text) return shape;
    }
    return (tn_shape){0};
}

tn_concept tn_fitted_concept(const tn_fitting *fit, const char *name) {
    uint32_t text = fitted_text_id(fit, name);
    for (tn_concept role = {1}; role.id < fit->catalog.concepts.count; role.id++) {
        if (fit->catalog.concepts.items[role.id].name.id == text) return role;
    }
    return (tn_concept){0};
}
