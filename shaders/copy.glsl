/* A batch of patches as the CPU keeps them: two 16-bit channels to a word. Each layer of groups takes one. */
#include "shaders/cell.glsl"
#include "shaders/copy_layout.h"

layout(local_size_x = COPY_GROUP, local_size_y = COPY_GROUP) in;
layout(std140, binding = BLOCK_PARAMS) uniform Params { copy_params params; };
layout(std430, binding = BUFFER_COPY) buffer Batch { int serial; uint words[]; };

ivec2 grid_point()
{
    ivec4 pair = params.corners[gl_WorkGroupID.z / 2u];
    return (gl_WorkGroupID.z % 2u == 0u ? pair.xy : pair.zw) + ivec2(gl_GlobalInvocationID.xy);
}

bool is_on_grid(ivec2 at)
{
    return at.x < params.width && at.y < params.height;
}

uint batch_point()
{
    uint side = gl_NumWorkGroups.x * uint(COPY_GROUP);
    return (gl_GlobalInvocationID.z * side + gl_GlobalInvocationID.y) * side + gl_GlobalInvocationID.x;
}
