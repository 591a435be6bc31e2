// The player's file system. The game's own files are in memory, and all others in localStorage. Of a browser's stores,
// only that one answers at once, so that a save which the game was told is written, is.
/* exported Files */
"use strict";

const PATH = { missing: 0, file: 1, folder: 2 }; // as tn_path_kind
const OUTCOME = { done: 0, refused: 1, full: 2 }; // as in files.c
const REPORT = /^\/saves\/tenet\/[^/]*\/(error\.log|error\.rec)$/;

/** Where the browser refuses storage, merely naming it throws. */
function storedPaths() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/** @param {() => void} change */
function changeStorage(change) {
  try {
    change();
    return OUTCOME.done;
  } catch (error) {
    return error instanceof DOMException && error.name === "QuotaExceededError" ? OUTCOME.full : OUTCOME.refused;
  }
}

/** Storage holds text, and counts characters, so each byte is one. @param {Uint8Array} bytes */
function textOfBytes(bytes) {
  const MOST_ARGUMENTS = 8192;
  let text = "";
  for (let at = 0; at < bytes.length; at += MOST_ARGUMENTS) {
    text += String.fromCharCode(...bytes.subarray(at, at + MOST_ARGUMENTS));
  }
  return text;
}

class Files {
  /**
   * @param {Uint8Array<ArrayBuffer>} archive A line of JSON that gives each file's path and size, then their bytes.
   * @param {(name: string, bytes: Uint8Array<ArrayBuffer>) => void} onReport Gets each file of a bug report.
   */
  constructor(archive, onReport) {
    this.onReport = onReport;
    /** @type {Map<string, Uint8Array>} */
    this.shipped = new Map();
    let at = archive.indexOf("\n".charCodeAt(0)) + 1;
    for (const [path, size] of JSON.parse(new TextDecoder().decode(archive.subarray(0, at)))) {
      this.shipped.set(path, archive.subarray(at, (at += size)));
    }
  }

  /** @param {string} folder */
  namesIn(folder) {
    const start = folder.replace(/\/*$/, "/");
    const inside = [...this.shipped.keys(), ...storedPaths()].filter((path) => path.startsWith(start));
    return [...new Set(inside.map((path) => path.slice(start.length).split("/")[0]))];
  }

  /** @param {string} path */
  kind(path) {
    if (this.shipped.has(path) || storedPaths().includes(path)) return PATH.file;
    return this.namesIn(path).length ? PATH.folder : PATH.missing;
  }

  /** A folder reads as its names, with a NUL after each. @param {string} path */
  read(path) {
    if (this.kind(path) !== PATH.file) {
      return new TextEncoder().encode(this.namesIn(path).map((name) => `${name}\0`).join(""));
    }
    return this.shipped.get(path) ?? Uint8Array.from(localStorage.getItem(path) ?? "", (byte) => byte.charCodeAt(0));
  }

  /** @param {string} path @param {Uint8Array<ArrayBuffer>} bytes */
  write(path, bytes) {
    const store = () => changeStorage(() => localStorage.setItem(path, textOfBytes(bytes)));
    const report = REPORT.exec(path)?.[1];
    if (report) {
      // The page offers it whether or not it is stored, but an older one must not be taken for it.
      if (store() !== OUTCOME.done) this.remove(path);
      this.onReport(report, bytes);
      return OUTCOME.done;
    }
    const outcome = store();
    if (outcome !== OUTCOME.full) return outcome;
    // A save matters more than a report.
    for (const each of storedPaths()) if (REPORT.test(each)) this.remove(each);
    return store();
  }

  /** @param {string} path */
  remove(path) {
    return changeStorage(() => localStorage.removeItem(path));
  }
}
