// Covers the picture; sea.frag finds where each pixel's ray ends.
#include "scene.glsl"
#include "screen.glsl"

out vec3 v_seen;

void main() {
    v_seen = place_on_screen(corner_of_screen());
}
