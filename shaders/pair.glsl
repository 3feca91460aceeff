vec2 unpack_pair(uint word)
{
    return vec2(ivec2(word & 0xffffu, word >> 16));
}

uint pack_pair(vec2 pair)
{
    uvec2 whole = uvec2(ivec2(clamp(pair, 0.0, 65535.0)));
    return whole.x | whole.y << 16;
}
