/* Even noise, half a level of eight bits each way. */
float dither(vec2 pixel)
{
    return (fract(dot(pixel, vec2(0.7548777, 0.5698403))) - 0.5) / 255.0;
}
