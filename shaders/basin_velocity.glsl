/*
 * The water's velocity, in cells a second, at points counted in cells. A texel holds what crosses its cell's left
 * face and its top face, so one more column and row hold the far walls. Water slips along the walls.
 */
#include "shaders/basin_layout.h"

layout(binding = BASIN_SAMPLER_VELOCITY) uniform sampler2D velocity;

vec2 basin_cells()
{
    return vec2(textureSize(velocity, 0) - 1);
}

/* Where a point lies among the texels of one component: `axis` is (1, 0) or (0, 1). */
vec2 among_faces(vec2 at, vec2 axis)
{
    return min(at + 0.5 * axis, basin_cells() + axis - 0.5);
}

vec2 faces_at(vec2 at, vec2 axis)
{
    return textureLod(velocity, among_faces(at, axis) / (basin_cells() + 1.0), 0.0).xy;
}

vec2 velocity_at(vec2 at)
{
    return vec2(faces_at(at, vec2(1, 0)).x, faces_at(at, vec2(0, 1)).y);
}

float curl_at(vec2 at)
{
    const vec2 X = vec2(1, 0), Y = vec2(0, 1);
    return 0.5 * (faces_at(at + X, Y).y - faces_at(at - X, Y).y - faces_at(at + Y, X).x + faces_at(at - Y, X).x);
}

/* Where the water at a point will be, by the midpoint rule. */
vec2 carried(vec2 at, float time_s)
{
    vec2 halfway = at + 0.5 * time_s * velocity_at(at);
    return clamp(at + time_s * velocity_at(halfway), vec2(0), basin_cells());
}
