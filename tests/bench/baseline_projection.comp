/* The textbook projection, on the basin's own faces: the divergence, Jacobi sweeps WITH_SWEEP, the gradient WITH_GRADIENT. */
#include "shaders/basin_faces.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(location = 0) uniform ivec2 cells;
layout(binding = 0) uniform usampler2D pressure;
layout(binding = 1) uniform usampler2D divergence;
layout(binding = 0, r32ui) writeonly uniform uimage2D next_pressure;
layout(binding = 1, r32ui) writeonly uniform uimage2D next_divergence;

float pressure_at(ivec2 at)
{
    return uintBitsToFloat(texelFetch(pressure, clamp(at, ivec2(0), cells - 1), 0).x);
}

void main()
{
    const ivec2 X = ivec2(1, 0), Y = ivec2(0, 1);
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(at, cells)))
        return;
#ifdef WITH_SWEEP
    float around = pressure_at(at - X) + pressure_at(at + X) + pressure_at(at - Y) + pressure_at(at + Y);
    float own = 0.25 * (around - uintBitsToFloat(texelFetch(divergence, at, 0).x));
    imageStore(next_pressure, at, uvec4(floatBitsToUint(own)));
#else
#ifdef WITH_GRADIENT
    faces[face_index(at, cells.x)].xy -= pressure_at(at) - vec2(pressure_at(at - X), pressure_at(at - Y));
#else
    imageStore(next_divergence, at, uvec4(floatBitsToUint(balance_of(at, cells.x).outflow)));
    imageStore(next_pressure, at, uvec4(0));
#endif
#endif
}
