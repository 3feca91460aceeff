/*
 * The velocity in full precision, laid out as its texture is, with how open each face is: 0 at a wall or inside a
 * finger, where the velocity is the solid's own. Divergence, pressure and gradient all take their boundaries from here.
 */
#include "shaders/basin_layout.h"

layout(std430, binding = BASIN_BUFFER_FACES) buffer Faces { vec4 faces[]; };

int face_index(ivec2 at, int width)
{
    return at.y * (width + 1) + at.x;
}

struct Balance {
    vec4 open; /* left, top, right, bottom */
    float outflow;
    float is_water;
};

Balance balance_of(ivec2 at, int width)
{
    int index = face_index(at, width);
    vec4 own = faces[index];
    vec2 right = faces[index + 1].xz, below = faces[index + width + 1].yw;
    vec4 open = vec4(own.zw, right.y, below.y);
    float is_water = float(open != vec4(0));
    return Balance(open, is_water * ((right.x - own.x) + (below.x - own.y)), is_water);
}
