/*
 * Deals the listed tiles out to invocations. On a GPU each takes one point, which needs the fewest registers.
 * WITH_LONG_WALK is for a CPU, where each walks down a column and keeps what it has fetched.
 */
layout(local_size_x = TILE, local_size_y = GROUP_ROWS) in;
layout(std430, binding = BUFFER_TILES) readonly buffer Tiles { uint tile_words[]; };

#ifdef WITH_LONG_WALK
const uint WALK = uint(TILE);
#define walk_on(at, grid) (++(at).y < (grid).y && (at).y % TILE != 0)
#else
const uint WALK = 1u;
#define walk_on(at, grid) false
#endif

uint list_place()
{
    uint group = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    return (group * uint(GROUP_ROWS) + gl_LocalInvocationID.y) * WALK / uint(TILE);
}

ivec2 first_point(uint tile)
{
    return ivec2(tile & 0xffffu, tile >> 16) * TILE + ivec2(gl_LocalInvocationID.xy * uvec2(1u, WALK) % uint(TILE));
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
