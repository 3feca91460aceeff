/* Carries the map one step: for each node, how far away its water was when the ink's texture was made. */
#include "shaders/basin_film.glsl"
#include "shaders/basin_half.glsl"
#include "shaders/basin_velocity.glsl"

layout(local_size_x = BASIN_GROUP, local_size_y = BASIN_GROUP) in;
layout(binding = BASIN_IMAGE_OUT, rgba16f) writeonly uniform image2D next_map;

void main()
{
    ivec2 node = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(node, imageSize(next_map))))
        return;
    vec2 from = carried(vec2(node) / float(MAP_PER_CELL), -params.step_s) * params.cell;
    vec4 shifts = textureLod(map, map_uv(from), 0.0);
    vec2 moved = from - node_pixel(node);
    imageStore(next_map, node, vec4(nearest_halves(moved + shift_of(shifts)),
                                    nearest_halves(moved + params.settling_weight * shifts.zw)));
}
