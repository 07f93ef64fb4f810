// What Emscripten makes of main.c and platform/web/glfw.c, for the type checker.

interface Viewer {
    HEAPU8: Uint8Array;
    UTF8ToString(address: number): string;
    ccall(name: string, result: null, types: string[], values: (number | string)[]): void;
    _malloc(size: number): number;

    _page_open(scene: number, parcel: number, size: number): boolean;
    _page_frame(): number;
    _page_failure(): number;

    _input_resize(width: number, height: number, pixelWidth: number, pixelHeight: number, scale: number): void;
    _input_move(x: number, y: number): void;
    _input_enter(isInside: boolean): void;
    _input_button(button: number, action: number, modifiers: number): void;
    _input_wheel(notches: number): void;
    _input_character(character: number): void;
}

declare function createViewer(given: {
    wasmBinary: Uint8Array;
    onDrawn(): void;
    onFullScreen(isWanted: boolean): void;
}): Promise<Viewer>;
