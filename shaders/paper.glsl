layout(binding = SAMPLER_PAPER) uniform mediump sampler2D paper_texture;

/* Each has mean 0 and deviation 1, save the shade, which is about 0 on clean paper. */
struct Paper {
    float fibre;
    float tooth;
    float shade;
    float mottle;
};

Paper unpack_paper(vec4 texel)
{
    vec4 unit = (texel - 0.5) * float(2 * PAPER_SIGMAS);
    return Paper(unit.x, unit.y, unit.z, unit.w);
}
