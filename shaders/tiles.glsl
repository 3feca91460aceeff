/* Work groups are dealt out along y, one row for each entry of the list. */
layout(std140, binding = BLOCK_TILES) uniform Tiles { uvec4 tile_words[TILE_LIST_WORDS / 4]; };

const ivec2 TILE = ivec2(TILE_WIDTH, TILE_HEIGHT);

ivec2 unpack_pair(uint word)
{
    return ivec2(word & 0xffffu, word >> 16);
}

uint pack_pair(vec2 pair)
{
    uvec2 whole = uvec2(ivec2(clamp(pair, 0.0, 65535.0)));
    return whole.x | whole.y << 16;
}

ivec2 listed_tile()
{
    return unpack_pair(tile_words[gl_WorkGroupID.y / 4u][gl_WorkGroupID.y % 4u]);
}
