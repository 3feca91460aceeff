/* Flecks of gold leaf go with the water, turn with it, and make way for drops. */
#include "shaders/basin_film.glsl"
#include "shaders/basin_velocity.glsl"

layout(local_size_x = GROUP_SIZE) in;
layout(std430, binding = BASIN_BUFFER_OUT) buffer Flecks { fleck flecks[]; };

const float SURFACING_S = 0.7;

void main()
{
    fleck leaf = flecks[gl_GlobalInvocationID.x];
    vec2 at = leaf.at / params.cell;
    leaf.angle = mod(leaf.angle + 0.5 * params.step_s * curl_at(at), radians(360.0));
    leaf.at = carried(at, params.step_s) * params.cell;
    leaf.size = min(leaf.size + params.step_s / SURFACING_S, 1.0);
    for (int i = 0; i < params.drop_count; i++) {
        vec2 offset = leaf.at - params.drops[i].centre;
        leaf.at += offset * (sqrt(1.0 + params.drops[i].step_area / (dot(offset, offset) + 1e-4)) - 1.0);
    }
    /* One that is pushed over the rim comes up somewhere else. */
    if (leaf.at != clamp(leaf.at, vec2(0), params.picture))
        leaf = fleck(fract(dot(leaf.at, vec2(1)) * vec2(7.549, 5.698)) * params.picture, leaf.angle, 0.0);
    flecks[gl_GlobalInvocationID.x] = leaf;
}
