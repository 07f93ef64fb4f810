// Geomorphing, which hides the steps between levels of detail. render/lod/lod.c chooses the morphs.
//
// Every other vertex of a patch is missing from its parent. Inside the patch such a vertex starts
// on the parent's triangle and rises to its own height. On a seam it starts on the next vertex and
// slides to its place, so that beside a coarser patch the two edges are the very same line:
//
//     o---o---o   fine                 o-------o   fine, with the middle vertex slid right
//     o-------o   coarse: pinholes     o-------o   coarse: none

layout(location = 0) in ivec2 a_vertex; // of the flat grid, 0 to PATCH_CELLS
layout(location = 1) in ivec4 a_patch;  // first column, first row, stride, and a tag
layout(location = 2) in float a_morph;  // from 0, the parent's shape, to 1
layout(location = 3) in vec4 a_seams;   // the same for the west, north, east and south; -1 if free

ivec2 sample_under(ivec2 vertex) {
    return min(a_patch.xy + vertex * a_patch.z, u_last);
}

// Unlike mix, certain to give exactly `a` at 0 and exactly `b` at 1.
vec3 between(vec3 a, vec3 b, float t) {
    return a * (1.0 - t) + b * t;
}

// The morph of the seam that this vertex slides on, or -1 if it slides on none.
float seam_here() {
    ivec2 odd = a_vertex & 1;
    if (odd.y == 1 && a_vertex.x % PATCH_CELLS == 0)
        return a_vertex.x == 0 ? a_seams[0] : a_seams[2];
    if (odd.x == 1 && a_vertex.y % PATCH_CELLS == 0)
        return a_vertex.y == 0 ? a_seams[1] : a_seams[3];
    return -1.0;
}

// Moves this vertex, given as (columns, height, rows) from sample `origin`. Returns its morph.
float geomorph(inout vec3 vertex, ivec2 origin) {
    ivec2 odd = a_vertex & 1;
    ivec2 low = sample_under(a_vertex - odd), high = sample_under(a_vertex + odd);
    vec2 inside = vec2(sample_under(a_vertex) - low) / vec2(max(high - low, 1));
    ivec2 corner = inside.x > inside.y ? ivec2(high.x, low.y) : ivec2(low.x, high.y);
    float next = height_at(high);
    float parent = height_at(low) * (1.0 - max(inside.x, inside.y)) +
                   height_at(corner) * abs(inside.x - inside.y) + next * min(inside.x, inside.y);

    float seam = seam_here();
    float rise = seam < 0.0 ? a_morph : 1.0;
    float slide = seam < 0.0 ? 0.0 : (1.0 - seam) / (1.0 + seam); // errs as much as rising would
    vertex.y += (1.0 - rise) * (parent - vertex.y);
    vertex = between(vertex, vec3(high.x - origin.x, next, high.y - origin.y), slide);
    return seam < 0.0 ? a_morph : seam;
}

// This vertex, for the shaders that draw a patch with no shading. To get the very same depth, it is
// worked out exactly as in ground.vert.
vec3 bare_vertex(out float morph) {
    ivec2 at = sample_under(a_vertex);
    vec3 vertex = vec3(at.x - u_eye_sample.x, height_at(at), at.y - u_eye_sample.y);
#if HAS_GROWN
    morph = 1.0;
#else
    morph = geomorph(vertex, u_eye_sample);
#endif
    return vertex;
}
