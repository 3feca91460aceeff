/* Small things that lie on the sheet, made of ink, paper and cinnabar. */
#include "shaders/seal_layout.h"

layout(binding = SAMPLER_PICTURE) uniform mediump sampler2D atlas;

in vec2 uv;
flat in mediump vec2 opacity_revealed;
layout(location = 0) out mediump vec4 colour;

void main()
{
    const mediump vec3 PAPER = vec3(1.0, 0.99, 0.95), CINNABAR = vec3(CINNABAR_SRGB);
    mediump vec4 texel = texture(atlas, uv);
    mediump float cover = texel.w * opacity_revealed.x * clamp(24.0 * (1.05 * opacity_revealed.y - texel.z), 0.0, 1.0);
    colour = vec4(mix(texel.x * PAPER, CINNABAR, texel.y), 1.0) * cover;
}
