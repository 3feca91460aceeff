/* Writes the ink as it now floats into a new texture. An invocation takes four pixels, to see how they are squeezed. */
#include "shaders/basin_cubic.glsl"
#include "shaders/basin_pixels.glsl"

layout(binding = BASIN_IMAGE_OUT, rgba16f) writeonly uniform image2D next_ink;

/* `across` and `down` are the pixel's sides in the old texture. */
vec2 resampled(vec2 at, vec2 across, vec2 down)
{
#ifdef WITH_BILINEAR
    return stored_ink(at);
#else
    /* Lines that are squeezed finer than a pixel must merge, or they would break into dots. */
    const float SQUEEZED = 1.35, KEENNESS = 1.3;
    if (max(dot(across, across), dot(down, down)) < SQUEEZED * SQUEEZED)
        return limited_cubic(ink, at, params.picture, params.pixel_uv, KEENNESS);
    vec2 a = 0.375 * across + 0.125 * down, b = 0.375 * down - 0.125 * across;
    return 0.25 * (stored_ink(at + a) + stored_ink(at - a) + stored_ink(at + b) + stored_ink(at - b));
#endif
}

Origin origin_at(ivec2 at)
{
    vec2 pixel = vec2(at) + 0.5;
    return origin_of(pixel, seen_at(pixel));
}

void settle(ivec2 at, Origin origin, vec2 across, vec2 down)
{
    vec2 amounts = floating_ink(origin, resampled(origin.at, across, down));
    if (all(lessThan(vec2(at), params.picture)))
        imageStore(next_ink, at, vec4(roundEven(amounts * float(FILM_LEVELS)) / float(FILM_LEVELS), 0, 0));
}

void main()
{
    ivec2 at = first_pixel();
    Origin a = origin_at(at), b = origin_at(at + ivec2(1, 0)), c = origin_at(at + ivec2(0, 1)), d = origin_at(at + 1);
    vec2 across = b.at - a.at, down = c.at - a.at;
    settle(at, a, across, down);
    settle(at + ivec2(1, 0), b, across, down);
    settle(at + ivec2(0, 1), c, across, down);
    settle(at + 1, d, across, down);
}
