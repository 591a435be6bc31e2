// What Emscripten gives to the page and to imports.js, for `tsc --checkJs`.

/** The functions of main.c. A game is its address, or 0. */
interface Player {
  ccall(name: "start_game", result: "number", kinds: string[], flags: (string | null)[]): number;
  _run_frame(game: number): number;
  _keep_game(game: number): void;
  _end_game(game: number): number;
  _renew_graphics(): void;
  _resize_window(width: number, height: number): void;
  SDL3?: { audioContext?: AudioContext };
}

interface PlayerOptions {
  files: Files;
  canvas: HTMLElement;
  wasmBinary: Uint8Array;
  print(line: string): void;
  printErr(line: string): void;
}

declare function makePlayer(options: PlayerOptions): Promise<Player>;

declare const Module: PlayerOptions;
declare const LibraryManager: { library: object };
declare const JSEvents: { canPerformEventHandlerRequests(): boolean };
declare const HEAPU8: Uint8Array<ArrayBuffer>;
declare const HEAPU32: Uint32Array;
declare function mergeInto(library: object, functions: object): void;
declare function UTF8ToString(address: number): string;
declare function _malloc(size: number): number;
