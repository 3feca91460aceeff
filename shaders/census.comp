/* Notes which columns (low 16 bits) and rows of each listed tile hold water, or are open to it. */
#include "shaders/tiles.glsl"

layout(local_size_x = TILE_HEIGHT) in;
layout(std140, binding = BLOCK_PARAMS) uniform Params { step_params params; };
layout(binding = SAMPLER_FLOW) uniform usampler2D flow;
layout(std430, binding = BUFFER_CENSUS) buffer Census { uint wet_lines[]; };

void main()
{
    ivec2 tile = listed_tile();
    ivec2 start = tile * TILE + ivec2(0, gl_LocalInvocationID.x);
    ivec2 last = ivec2(params.width, params.height) - 1;
    uint columns = 0u;
    for (int x = 0; x < TILE_WIDTH; x++)
        columns |= min(texelFetch(flow, min(start + ivec2(x, 0), last), 0).w >> OWNER_SHIFT, 1u) << x;
    int tiles_across = (params.width + TILE_WIDTH - 1) / TILE_WIDTH;
    if (columns != 0u)
        atomicOr(wet_lines[tile.y * tiles_across + tile.x], columns | 1u << (TILE_WIDTH + int(gl_LocalInvocationID.x)));
}
