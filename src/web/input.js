// The browser's mouse, touch and keys, as the events of GLFW: see platform/web/glfw.c.
/* exported sendInput */

const RELEASE = 0, PRESS = 1, REPEAT = 2;
const LEFT = 0, RIGHT = 1, MIDDLE = 2;

/** @param {MouseEvent | KeyboardEvent} event */
function modifiersOf(event) {
    return +event.shiftKey | +event.ctrlKey << 1 | +event.altKey << 2 | +event.metaKey << 3;
}

// The mouse

const PIXELS_A_NOTCH = 100, LINES_A_NOTCH = 3;
const PINCH_GAIN = 6; // a touchpad's pinch comes as a wheel with Ctrl, in small steps

/**
 * @param {Viewer} viewer
 * @param {HTMLCanvasElement} canvas
 * @param {AddEventListenerOptions} listening
 */
function sendMouse(viewer, canvas, listening) {
    let held = 0;
    // It goes by the buttons that are down, since a menu or another window may take a release. Their
    // bits are in GLFW's order.
    /** @type {(event: MouseEvent, down: number) => void} */
    const send = (event, down) => {
        for (const button of [LEFT, RIGHT, MIDDLE].filter((each) => (held & ~down) >> each & 1))
            viewer._input_button(button, RELEASE, modifiersOf(event));
        viewer._input_enter(true);
        viewer._input_move(event.clientX, event.clientY);
        for (const button of [LEFT, RIGHT, MIDDLE].filter((each) => (down & ~held) >> each & 1))
            viewer._input_button(button, PRESS, modifiersOf(event));
        held = down;
    };
    // A drag goes on outside the canvas, so the window is asked.
    addEventListener("mousemove", (event) => send(event, held & event.buttons), listening);
    addEventListener("mouseup", (event) => send(event, held & event.buttons), listening);
    canvas.addEventListener("mousedown", (event) => {
        event.preventDefault();
        focus(); // for the keys, if the page is in a frame
        send(event, event.buttons);
    }, listening);
    canvas.addEventListener("mouseleave", () => viewer._input_enter(false), listening);
    canvas.addEventListener("contextmenu", (event) => event.preventDefault(), listening);
    canvas.addEventListener("wheel", (event) => {
        event.preventDefault();
        const notches = -event.deltaY / (event.deltaMode === event.DOM_DELTA_PIXEL ? PIXELS_A_NOTCH : LINES_A_NOTCH);
        const isPinch = event.ctrlKey && Math.abs(notches) < 0.5;
        viewer._input_move(event.clientX, event.clientY);
        viewer._input_wheel(isPinch ? PINCH_GAIN * notches : notches);
    }, listening);
}

// Touch. One finger is the left button. Two are the middle one, held between them, and the wheel.

const SLIP = 8, SECOND_TAP_REACH = 24; // CSS pixels: a finger is less steady than a mouse
const SECOND_TAP_MS = 400;
const ZOOM_A_NOTCH = 1 / 0.85; // scene/pilot.c's

/** @typedef {{x: number, y: number, spread: number}} Grip */

/**
 * @param {TouchList} touches
 * @returns {Grip}
 */
function gripOf(touches) {
    const first = touches[0], last = touches[Math.min(touches.length, 2) - 1];
    return {x: (first.clientX + last.clientX) / 2, y: (first.clientY + last.clientY) / 2,
            spread: Math.hypot(first.clientX - last.clientX, first.clientY - last.clientY)};
}

/** @type {(a: Grip, b: Grip) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * @param {Viewer} viewer
 * @param {HTMLCanvasElement} canvas
 * @param {AddEventListenerOptions} listening
 */
function sendTouch(viewer, canvas, listening) {
    /** @type {"none" | "tap" | "drag" | "pinch" | "spent"} */
    let gesture = "none";
    let grip = {x: 0, y: 0, spread: 0};
    let lastTap = {...grip, ms: -Infinity};

    /** @type {(button: number, at: Grip) => void} */
    const press = (button, at) => {
        viewer._input_enter(true);
        viewer._input_move(at.x, at.y);
        viewer._input_button(button, PRESS, 0);
    };

    // A first finger is not pressed until it is plain that no second follows.
    /** @param {TouchEvent} event */
    function changeFingers(event) {
        event.preventDefault(); // or mouse events would follow
        if (gesture === "drag" || gesture === "pinch")
            viewer._input_button(gesture === "drag" ? LEFT : MIDDLE, RELEASE, 0);
        if (gesture === "tap" && event.type === "touchend") {
            const isSecond = event.timeStamp - lastTap.ms < SECOND_TAP_MS && distance(grip, lastTap) < SECOND_TAP_REACH;
            lastTap = {...(isSecond ? lastTap : grip), ms: event.timeStamp};
            press(LEFT, lastTap);
            viewer._input_button(LEFT, RELEASE, 0);
        }
        const count = event.touches.length;
        gesture = count === 0 ? "none" : count > 1 ? "pinch" : gesture === "none" ? "tap" : "spent";
        if (count > 0)
            grip = gripOf(event.touches);
        if (gesture === "pinch")
            press(MIDDLE, grip);
    }

    /** @param {TouchEvent} event */
    function moveFingers(event) {
        event.preventDefault();
        const now = gripOf(event.touches);
        if (gesture === "tap" && distance(now, grip) > SLIP) {
            gesture = "drag";
            press(LEFT, grip);
        }
        if (gesture !== "drag" && gesture !== "pinch")
            return;
        viewer._input_move(now.x, now.y);
        if (grip.spread > 0 && now.spread > 0)
            viewer._input_wheel(Math.log(now.spread / grip.spread) / Math.log(ZOOM_A_NOTCH));
        grip = now;
    }

    canvas.addEventListener("touchstart", changeFingers, listening);
    canvas.addEventListener("touchend", changeFingers, listening);
    canvas.addEventListener("touchcancel", changeFingers, listening);
    canvas.addEventListener("touchmove", moveFingers, listening);
}

// Keys

/**
 * GLFW's, by their place on the keyboard, other than the letters and the digits.
 * @type {Record<string, number>}
 */
const KEYS = {
    Space: 32, Comma: 44, Period: 46, Semicolon: 59, Escape: 256, Enter: 257, Backspace: 259, Delete: 261,
    ArrowRight: 262, ArrowLeft: 263, ArrowDown: 264, ArrowUp: 265, Home: 268, End: 269, NumpadEnter: 335,
    ShiftLeft: 340, ShiftRight: 344,
};

/** @param {string} code */
function keyOf(code) {
    return /^(Key|Digit).$/.test(code) ? code.charCodeAt(code.length - 1) : KEYS[code];
}

/**
 * @param {Viewer} viewer
 * @param {AddEventListenerOptions} listening
 */
function sendKeys(viewer, listening) {
    /** @type {Set<number>} */
    const held = new Set();
    /** @type {(key: number, name: string, action: number, modifiers: number) => void} */
    const send = (key, name, action, modifiers) => viewer.ccall(
        "input_key", null, ["number", "string", "number", "number"], [key, name, action, modifiers]);

    addEventListener("keydown", (event) => {
        const isShortcut = (event.ctrlKey && !event.altKey) || event.metaKey; // the browser's own
        const key = keyOf(event.code), typed = [...event.key].length === 1 ? event.key : "";
        if (isShortcut || !(key || typed) || (event.altKey && !typed))
            return;
        event.preventDefault();
        if (key) {
            held.add(key);
            send(key, typed, event.repeat ? REPEAT : PRESS, modifiersOf(event));
        }
        if (typed)
            viewer._input_character(typed.codePointAt(0) ?? 0);
    }, listening);
    const releaseAll = () => {
        held.forEach((key) => send(key, "", RELEASE, 0));
        held.clear();
    };
    addEventListener("keyup", (event) => {
        if (event.key === "Meta") // while which macOS tells of no other release
            releaseAll();
        else if (held.delete(keyOf(event.code)))
            send(keyOf(event.code), "", RELEASE, 0);
    }, listening);
    addEventListener("blur", releaseAll, listening);
}

/**
 * @param {Viewer} viewer
 * @param {HTMLCanvasElement} canvas
 * @param {() => void} wake calls for a frame
 * @param {AbortSignal} signal ends it
 */
function sendInput(viewer, canvas, wake, signal) {
    const listening = {signal, passive: false};
    sendMouse(viewer, canvas, listening);
    sendTouch(viewer, canvas, listening);
    sendKeys(viewer, listening);
    for (const type of ["mousemove", "mousedown", "mouseup", "mouseout", "wheel", "touchstart", "touchmove", "touchend", "keydown"])
        addEventListener(type, wake, {signal, passive: true});
}
