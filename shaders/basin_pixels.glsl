/*
 * Deals squares of four pixels out to invocations. All of them are first traced through the view, which is cheap. It is
 * too coarse near a drop, so those tiles are done again WITH_DROPS.
 */
#include "shaders/basin_film.glsl"

#ifdef WITH_DROPS
#include "shaders/tiles.glsl"

ivec2 first_pixel()
{
    return listed_point();
}

Origin origin_of(vec2 pixel, vec4 seen)
{
    return traced(pixel);
}
#else
layout(local_size_x = BASIN_GROUP, local_size_y = BASIN_GROUP) in;

ivec2 first_pixel()
{
    return ivec2(gl_GlobalInvocationID.xy) * 2 + ivec2(0, params.first_row);
}

Origin origin_of(vec2 pixel, vec4 seen)
{
    return Origin(pixel + seen.xy, 1.0, vec2(0));
}
#endif
