/* Finds the ink that floats at a pixel: back through the spreading drops, then the map, to the ink's texture. */
#include "shaders/basin_layout.h"

layout(std140, binding = BLOCK_PARAMS) uniform Params { film_params params; };
layout(binding = BASIN_SAMPLER_MAP) uniform sampler2D map;
layout(binding = BASIN_SAMPLER_VIEW) uniform sampler2D view;
layout(binding = BASIN_SAMPLER_INK) uniform sampler2D ink;

struct Origin {
    vec2 at;      /* in the ink's texture */
    float old;    /* the share of the pixel that comes from there */
    vec2 dropped; /* the ink in the rest */
};

vec2 map_uv(vec2 pixel)
{
    return pixel * params.map_scale + params.map_origin;
}

/* The map and the view have a node on each wall. */
vec2 node_pixel(ivec2 node)
{
    return vec2(node) * params.cell / float(MAP_PER_CELL);
}

/* The map has two shifts: to the ink's texture, and to the one that is settling, which in time takes its place. */
vec2 shift_of(vec4 shifts)
{
    return params.map_weights.x * shifts.xy + params.map_weights.y * shifts.zw;
}

vec2 mapped(vec2 pixel)
{
    return pixel + shift_of(textureLod(map, map_uv(pixel), 0.0));
}

/* Ink leaves a brush in pulses, and gathers at the front. `when` is 0 at a drop's edge, and 1 at its last. */
float growth_rings(float when, float seed)
{
    float pulses = sin(9.0 * when + seed) + 0.7 * sin(23.0 * when + 2.0 * seed) + 0.4 * sin(47.0 * when + 3.0 * seed);
    return 1.0 - smoothstep(0.0, 0.25, when) * (0.22 + 0.085 * pulses);
}

/* A drop of area A moves what lay at a distance d out to sqrt(d^2 + A), which keeps every area. */
vec2 before_drop(drop one, vec2 at)
{
    vec2 offset = at - one.centre;
    return one.centre + offset * sqrt(max(1.0 - one.area / (dot(offset, offset) + 1e-4), 0.0));
}

Origin traced(vec2 pixel)
{
    const float EDGE_PIXELS = 1.6;
    Origin origin = Origin(pixel, 1.0, vec2(0));
    for (int i = params.drop_count - 1; i >= 0; i--) {
        drop one = params.drops[i];
        vec2 offset = origin.at - one.centre;
        float distance2 = dot(offset, offset) + 1e-4, radius = sqrt(one.area);
        float inside = clamp((radius - sqrt(distance2)) / EDGE_PIXELS + 0.5, 0.0, min(radius, 1.0)) * origin.old;
        if (inside > 0.0)
            origin.dropped += inside * one.ink * growth_rings(one.spread - distance2 * one.per_area, one.seed);
        origin.old -= inside;
        origin.at = before_drop(one, origin.at);
    }
    origin.at = mapped(origin.at);
    return origin;
}

vec4 seen_at(vec2 pixel)
{
    return textureLod(view, map_uv(pixel), 0.0);
}

vec2 stored_ink(vec2 at)
{
    return textureLod(ink, at * params.pixel_uv, 0.0).xy;
}

vec2 floating_ink(Origin origin, vec2 stored)
{
    return origin.old * max(stored - params.cleared, 0.0) + origin.dropped;
}
