/* Shows the cached picture. Only the light on it breathes, and more where the sheet is damp. */
#include "shaders/dither.glsl"

layout(binding = SAMPLER_PICTURE) uniform mediump sampler2D picture;

in vec2 uv;
in float breath;
layout(location = 0) out mediump vec4 colour;

void main()
{
    vec4 sheet = texture(picture, uv);
    float light = 1.0 + breath * (1.0 + 2.0 * sheet.a);
    /* Under half a level, so that a picture which does not breathe is shown exactly. */
    colour = vec4(sheet.rgb * light + 0.9 * dither(gl_FragCoord.yx), 1.0);
}
