/* The nearest 16-bit floats. Some GPUs would cut them short when they store them, and so brake the water. */
vec2 nearest_halves(vec2 value)
{
    return uintBitsToFloat((floatBitsToUint(value) + 0x1000u) & 0xffffe000u);
}
