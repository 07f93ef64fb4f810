// Starts the viewer, and calls for its frames. Until it has drawn one, and if it fails, the page
// shows its still.

/** @param {string} words */
function showStill(words) {
    document.body.classList.remove("live");
    /** @type {HTMLElement} */ (document.getElementById("reason")).textContent = words;
}

/** @param {unknown} cause */
function showFailure(cause) {
    showStill(`This is a still, because the viewer stopped: ${cause instanceof Error ? cause.message : cause}`);
}

/**
 * Takes out an element that holds bytes in base 64.
 * @param {string} id
 */
function takeBytes(id) {
    const element = /** @type {HTMLElement} */ (document.getElementById(id));
    const text = atob(element.textContent ?? "");
    element.remove();
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++)
        bytes[i] = text.charCodeAt(i);
    return bytes;
}

/**
 * Copies bytes to the viewer's memory, with a zero after them, and returns their address.
 * @param {Viewer} viewer
 * @param {Uint8Array} bytes
 */
function handOver(viewer, bytes) {
    const address = viewer._malloc(bytes.length + 1);
    if (!address)
        throw new Error("out of memory");
    viewer.HEAPU8.set(bytes, address);
    viewer.HEAPU8[address + bytes.length] = 0;
    return address;
}

/**
 * Gives the canvas a pixel for each of the screen's.
 * @param {Viewer} viewer
 * @param {HTMLCanvasElement} canvas
 */
function fit(viewer, canvas) {
    const box = canvas.getBoundingClientRect();
    const width = Math.round(box.width * devicePixelRatio), height = Math.round(box.height * devicePixelRatio);
    if (canvas.width === width && canvas.height === height && canvas.dataset.scale === `${devicePixelRatio}`)
        return;
    canvas.width = width;
    canvas.height = height;
    canvas.dataset.scale = `${devicePixelRatio}`;
    viewer._input_resize(box.width, box.height, width, height, devicePixelRatio);
}

/**
 * Frames come at the screen's rate while anything moves, and else only after an event or a rest.
 * @param {Viewer} viewer
 * @param {HTMLCanvasElement} canvas
 */
function runFrames(viewer, canvas) {
    const running = new AbortController();
    let isCalled = false, timer = 0;

    function wake() {
        if (isCalled || running.signal.aborted)
            return;
        isCalled = true;
        clearTimeout(timer);
        requestAnimationFrame(frame);
    }

    function frame() {
        isCalled = false;
        if (running.signal.aborted)
            return;
        try {
            fit(viewer, canvas);
            const idleSeconds = viewer._page_frame();
            if (idleSeconds < 0)
                throw new Error(viewer.UTF8ToString(viewer._page_failure()));
            canvas.setAttribute("aria-busy", `${idleSeconds === 0}`);
            if (idleSeconds === 0)
                wake();
            else
                timer = window.setTimeout(wake, 1000 * idleSeconds);
        } catch (cause) {
            running.abort();
            showFailure(cause);
        }
    }

    canvas.addEventListener("webglcontextlost", () => {
        running.abort();
        showStill("This is a still, because the browser took its graphics away. Reload the page to see it move.");
    });
    addEventListener("resize", wake);
    sendInput(viewer, canvas, wake, running.signal);
    wake();
}

// The shaders' flat values are the same at every vertex. Taking them from the last, as OpenGL does,
// is slow on Direct3D and Metal.
/** @param {WebGL2RenderingContext} gl */
function preferFirstVertex(gl) {
    const extension = gl.getExtension("WEBGL_provoking_vertex");
    extension?.provokingVertexWEBGL(extension.FIRST_VERTEX_CONVENTION_WEBGL);
}

/** @param {boolean} isWanted */
function setFullScreen(isWanted) {
    const change = isWanted ? document.documentElement.requestFullscreen?.() : document.exitFullscreen();
    change?.catch(console.warn);
}

async function start() {
    const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("view"));
    // The viewer's own request gets this same context. Frames are drawn off screen, so it needs only
    // colour. Chromium clears a buffer that is not preserved at the first draw, even after a blit.
    const gl = canvas.getContext("webgl2", {alpha: false, depth: false, antialias: false, preserveDrawingBuffer: true});
    if (!gl) {
        showStill("This is a still, because this browser has no WebGL2, or has it turned off. " +
                  "To see it move, turn on its graphics acceleration, or try another browser.");
        return;
    }
    if (typeof WebAssembly === "undefined") {
        showStill("This is a still, because this browser has no WebAssembly, or has it turned off.");
        return;
    }
    showStill("Loading\u2026");
    preferFirstVertex(gl);
    const viewer = await createViewer({
        wasmBinary: takeBytes("program"),
        onDrawn: () => document.body.classList.add("live"),
        onFullScreen: setFullScreen,
    });
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))); // the still is on show
    fit(viewer, canvas);
    const scene = takeBytes("scene"), parcel = takeBytes("parcel");
    if (!viewer._page_open(handOver(viewer, scene), handOver(viewer, parcel), parcel.length))
        throw new Error(viewer.UTF8ToString(viewer._page_failure()));
    runFrames(viewer, canvas);
}

start().catch(showFailure);
