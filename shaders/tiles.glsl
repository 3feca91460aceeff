/* Deals the listed tiles out to invocations. Each takes a strip COLUMNS wide and ROWS high. */
#ifndef ROWS
#define COLUMNS 1
#define ROWS 1
#endif

layout(local_size_x = GROUP_SIZE) in;
layout(std430, binding = BUFFER_TILES) readonly buffer Tiles { uint tile_words[]; };

const uint STRIPS_ACROSS = uint(TILE / COLUMNS), STRIPS = STRIPS_ACROSS * uint(TILE / ROWS);

/* Moves down a row, and says whether that is still in the strip. */
bool walk_on(inout ivec2 at, ivec2 grid)
{
    at.y++;
    return ROWS > 1 && at.y < grid.y && at.y % ROWS != 0;
}

uint list_place()
{
    return (gl_WorkGroupID.y * gl_NumWorkGroups.x * uint(GROUP_SIZE) + gl_GlobalInvocationID.x) / STRIPS;
}

ivec2 first_point(uint tile)
{
    uint strip = gl_LocalInvocationID.x % STRIPS;
    return ivec2(tile & 0xffffu, tile >> 16) * TILE +
           ivec2(strip % STRIPS_ACROSS, strip / STRIPS_ACROSS) * ivec2(COLUMNS, ROWS);
}

ivec2 listed_point()
{
    return first_point(tile_words[list_place()]);
}

/* The list's padding and the rest of a partial tile are not. */
bool is_within(ivec2 at, ivec2 grid)
{
    return all(lessThan(at, grid));
}
