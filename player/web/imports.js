// What the C calls. Emscripten copies each function into player.js, where `Module` is what page.js gave it.
/* global mergeInto, LibraryManager, Module, HEAPU8, HEAPU32, UTF8ToString, _malloc, JSEvents */
mergeInto(LibraryManager.library, {
  page_kind: function (/** @type {number} */ path) {
    return Module.files.kind(UTF8ToString(path));
  },
  page_read: function (/** @type {number} */ path, /** @type {number} */ size) {
    const bytes = Module.files.read(UTF8ToString(path));
    const copy = _malloc(bytes.length + 1);
    if (copy) HEAPU8.set(bytes, copy);
    HEAPU32[size >> 2] = bytes.length;
    return copy;
  },
  page_write: function (/** @type {number} */ path, /** @type {number} */ bytes, /** @type {number} */ size) {
    return Module.files.write(UTF8ToString(path), HEAPU8.slice(bytes, bytes + size));
  },
  page_remove: function (/** @type {number} */ path) {
    return Module.files.remove(UTF8ToString(path));
  },
  // Emscripten asks for full screen only from within an event, so after a quick tap it would wait for another.
  // Browsers allow the request for some seconds more, and a game makes it in its next frame.
  page_allow_late_requests__deps: ["$JSEvents"],
  page_allow_late_requests: function () {
    const isInEvent = JSEvents.canPerformEventHandlerRequests;
    JSEvents.canPerformEventHandlerRequests = function () {
      return isInEvent() || (navigator.userActivation && navigator.userActivation.isActive);
    };
  },
});
