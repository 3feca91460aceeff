#include "shaders/pair.glsl"

/* Amounts are whole numbers of quanta, held in floats. layout.h has the packing. */
struct Cell {
    float rho;
    float surface;
    vec2 momentum;
    vec2 ink;
    float pass;
    float pin;
    vec2 push;
    uint owner;
};

const float SOAKED = float(WATER_QUANTA);
const float DEEPEST = float((1 << (32 - RHO_BITS)) - 1);
const uint LONGEST_HEAD_START = 60u;
const uint PORE_MASK = (1u << PUSH_SHIFT) - 1u;

int signed_field(uint word, int shift, int bits)
{
    return int(word) << (32 - shift - bits) >> (32 - bits);
}

Cell unpack_cell(uvec4 texel)
{
    return Cell(float(int(texel.x) & ((1 << RHO_BITS) - 1)),
                float(int(texel.x >> RHO_BITS)),
                vec2(signed_field(texel.y, 0, 16), signed_field(texel.y, 16, 16)) / float(MOMENTUM_QUANTA),
                unpack_pair(texel.z),
                float(int(texel.w) & ((1 << PIN_SHIFT) - 1)),
                float(int(texel.w & PORE_MASK) >> PIN_SHIFT),
                vec2(signed_field(texel.w, PUSH_SHIFT, PUSH_BITS),
                     signed_field(texel.w, PUSH_SHIFT + PUSH_BITS, PUSH_BITS)),
                texel.w >> OWNER_SHIFT);
}

float water_of(Cell cell)
{
    return cell.rho + cell.surface;
}

uvec3 pack_water_and_ink(Cell cell)
{
    uvec2 momentum = uvec2(ivec2(roundEven(cell.momentum * float(MOMENTUM_QUANTA))));
    return uvec3(uint(int(cell.rho)) | uint(int(min(cell.surface, DEEPEST))) << RHO_BITS,
                 (momentum.x & 0xffffu) | momentum.y << 16,
                 pack_pair(cell.ink));
}

uvec4 pack_cell(Cell cell, uint word_before)
{
    uvec2 push = uvec2(ivec2(cell.push)) & ((1u << PUSH_BITS) - 1u);
    return uvec4(pack_water_and_ink(cell), (word_before & PORE_MASK) | push.x << PUSH_SHIFT |
                                           push.y << (PUSH_SHIFT + PUSH_BITS) | cell.owner << OWNER_SHIFT);
}

/*
 * What shading sees of a cell: the root of each ink's optical depth, which filters more as the eye would; the water;
 * and its head start on the dense ink, since ink feathers where it runs through paper that is already wet.
 */
vec4 wash_of(Cell cell, uvec4 fixed_texel)
{
    vec2 depth = (cell.ink + vec2(ivec2(fixed_texel.xy))) * (ABSORBANCE / float(INK_QUANTA));
    return vec4(sqrt(depth), water_of(cell) / SOAKED, float(int(fixed_texel.w)) / float(LONGEST_HEAD_START));
}
