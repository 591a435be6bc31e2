// A picture of a game on the stage, drawn with no display and no SDL. Link tenet::draw.
#ifndef TENET_SCREENSHOT_H
#define TENET_SCREENSHOT_H

#include "runtime.h"

typedef struct tn_screenshot_desc {
    const char *path; // of the PNG
    // The picture has the shape of the manifest's `screen`, and is as large as fits in these, each from 1 to 16384.
    // With 0 for both it has that size too, unless it shows a whole map that would have to shrink.
    int width, height;
    tn_allocator allocator;
    tn_log log;
    tn_file_system file_system; // gets the PNG
} tn_screenshot_desc;

// Draws the game as its last tick left it. The runtime must have its presentation worlds; a game that does not use the
// stage gives a blank picture. An image or a font that cannot be read is a warning. Call it between ticks, on
// the thread that ticks. It reports a failure, and returns its status.
TN_API tn_status tn_write_screenshot(const tn_runtime *runtime, const tn_screenshot_desc *desc);

#endif
