/* Sums the figures of the water and the ink. The CPU adds up what the groups leave. */
#include "shaders/basin_faces.glsl"

layout(local_size_x = GROUP_SIZE) in;
layout(location = 0) uniform ivec2 cells;
layout(location = 1) uniform int first_sum;
layout(location = 2) uniform float cleared;
layout(binding = BASIN_SAMPLER_INK) uniform mediump sampler2D ink;
layout(std430, binding = BASIN_BUFFER_OUT) writeonly buffer Sums { meter_sums sums[]; };

shared meter_sums parts[GROUP_SIZE];

meter_sums both(meter_sums a, meter_sums b)
{
    return meter_sums(a.ink + b.ink, a.divergence + b.divergence, a.divergence2 + b.divergence2, a.speed2 + b.speed2,
                      max(a.top_speed2, b.top_speed2), a.open_cells + b.open_cells, 0.0);
}

meter_sums of_cell(ivec2 at)
{
    Balance balance = balance_of(at, cells.x);
    vec2 velocity = faces[face_index(at, cells.x)].xy;
    float speed2 = dot(velocity, velocity);
    vec2 amounts = max(textureLod(ink, (vec2(at) + 0.5) / vec2(cells), 0.0).xy - cleared, 0.0);
    return meter_sums(amounts, balance.outflow, balance.outflow * balance.outflow, speed2, speed2, balance.is_water, 0.0);
}

void main()
{
    meter_sums sum = meter_sums(vec2(0), 0.0, 0.0, 0.0, 0.0, 0.0, 0.0);
    for (int y = int(gl_WorkGroupID.x); y < cells.y; y += METER_GROUPS) {
        for (int x = int(gl_LocalInvocationID.x); x < cells.x; x += GROUP_SIZE)
            sum = both(sum, of_cell(ivec2(x, y)));
    }
    parts[gl_LocalInvocationID.x] = sum;
    memoryBarrierShared();
    barrier();
    if (gl_LocalInvocationID.x != 0u)
        return;
    for (int i = 1; i < GROUP_SIZE; i++)
        sum = both(sum, parts[i]);
    sums[first_sum + int(gl_WorkGroupID.x)] = sum;
}
