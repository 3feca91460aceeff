/* Shows the cached picture. Only the light on it breathes, as deeply as its alpha says. */
layout(binding = SAMPLER_PICTURE) uniform mediump sampler2D picture;

in vec2 uv;
in mediump float breath;
layout(location = 0) out mediump vec4 colour;

void main()
{
    mediump vec4 sheet = texture(picture, uv);
    colour = vec4(sheet.rgb * (1.0 + breath * sheet.a), 1.0);
}
