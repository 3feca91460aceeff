/* Draws the ink on the water into the picture or, WITH_DEBUG, shows one field plainly. */
#include "shaders/basin_pixels.glsl"
#include "shaders/basin_velocity.glsl"

layout(binding = BASIN_IMAGE_OUT, rgba8) writeonly uniform image2D picture;

#ifdef WITH_DEBUG
vec4 colour_of(vec2 pixel, vec2 amounts, vec4 seen)
{
    vec2 at = pixel / params.cell;
    vec2 open = texelFetch(velocity, ivec2(at), 0).zw;
    float solid = 1.0 - max(open.x, open.y), curl = clamp(0.1 * curl_at(at), -1.0, 1.0);
    if (params.view == DEBUG_VELOCITY)
        return vec4(0.5 + 0.005 * velocity_at(at) * params.cell * params.pixel_mm, 0.5 + 0.5 * solid, 0);
    if (params.view == DEBUG_WATER)
        return vec4(1.0 - vec3(max(-curl, 0.0), abs(curl), max(curl, 0.0)), 0);
    if (params.view == DEBUG_PAPER)
        return vec4(vec3(0.7 + 1.5 * seen.z), 0);
    if (params.view == DEBUG_TILES) {
        bool on_line = any(lessThan(fract((pixel + seen.xy) / (float(TILE) * params.cell)), vec2(0.06)));
#ifdef WITH_DROPS
        return vec4(on_line ? vec3(0.9, 0.3, 0.2) : vec3(0.4, 0.6, 1.0), 0);
#else
        return vec4(on_line ? vec3(0.9, 0.3, 0.2) : vec3(1), 0);
#endif
    }
    return vec4(vec3(1.0 - (params.view == DEBUG_DENSE ? amounts.x : amounts.y)), 0);
}
#else
/* A glaze seen through water, which deepens towards blue-green in the shade. Alpha is how deeply it breathes. */
vec4 colour_of(vec2 pixel, vec2 amounts, vec4 seen)
{
    const vec3 FLOOR = vec3(0.885, 0.915, 0.9), LIT = vec3(1.12, 0.92, 0.86), LIGHT_INK = LIGHT_COVER * vec3(1.1, 1, 0.86);
    float light = seen.z + 0.004 * fract(dot(pixel, vec2(0.7549, 0.5698))); /* dithered */
    vec3 dense_ink = vec3(params.dense_cover.x, DENSE_COVER, params.dense_cover.y);
    return vec4((FLOOR + LIT * light) * (1.0 - LIGHT_INK * amounts.y) * (1.0 - dense_ink * amounts.x), 0.7);
}
#endif

void shade(ivec2 at)
{
    vec2 pixel = vec2(at) + 0.5;
    vec4 seen = seen_at(pixel);
    Origin origin = origin_of(pixel, seen);
    imageStore(picture, at, colour_of(pixel, floating_ink(origin, stored_ink(origin.at)), seen));
}

/* Points beyond the edge repeat the work of the last one, which costs less than a branch. */
void main()
{
    ivec2 at = first_pixel(), last = ivec2(params.picture) - 1;
    ivec2 low = min(at, last), high = min(at + 1, last);
    shade(low);
    shade(ivec2(high.x, low.y));
    shade(ivec2(low.x, high.y));
    shade(high);
}
