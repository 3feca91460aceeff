#include "shaders/sprite_layout.h"

layout(std140, binding = BLOCK_PARAMS) uniform Sprites { placed_sprite sprites[SPRITE_LIMIT]; };

out vec2 uv;
flat out mediump vec2 opacity_revealed;

void main()
{
    placed_sprite sprite = sprites[gl_VertexID / 6];
    int corner = gl_VertexID % 6;
    vec2 at = vec2(0x32 >> corner & 1, 0x2c >> corner & 1);
    uv = sprite.source + at * sprite.source_size;
    opacity_revealed = vec2(sprite.opacity, sprite.revealed);
    gl_Position = vec4(sprite.corner + at.x * sprite.across + at.y * sprite.down, 0.0, 1.0);
}
