#include "scene/glide.h"

static const double GLIDE_S = 0.8;

Glide glide_between(Camera from, Camera to) {
    return (Glide){.from = from, .to = to, .left_s = GLIDE_S};
}

bool glide_advance(Glide *glide, Camera *camera, double seconds) {
    if (glide->left_s <= 0)
        return false;
    glide->left_s -= seconds;
    const Camera *from = &glide->from, *to = &glide->to;
    *camera = *to;
    if (glide->left_s <= 0)
        return true;
    double along = (1 + cos(PI * glide->left_s / GLIDE_S)) / 2;
    camera->eye = vec3_lerp(from->eye, to->eye, along);
    camera->yaw = from->yaw + remainder(to->yaw - from->yaw, 2 * PI) * along;
    camera->pitch = lerp(from->pitch, to->pitch, along);
    camera->distance_m = lerp(from->distance_m, to->distance_m, along);
    camera->ortho_height_m = lerp(from->ortho_height_m, to->ortho_height_m, along);
    return true;
}
