// This file repeats drawlist.Lamps.At.
#ifdef LIT
// The table has drawlist.Lamps.Slabs, two to an item, and then drawlist.Lamps.List from the item firstLamp on.
uniform isampler2D lamps;
uniform int lampGroups, firstLamp;
uniform float slabsPerUnit;

const int lampsPerPoint = 8, slabCount = 64, lampsPerSet = 128;

ivec4 lampSet(int index) {
    return texelFetch(lamps, tableTexel(index >> 1, index & 1), 0);
}

void lamplight(vec3 point, out vec3 light, out vec3 toward) {
    light = toward = vec3(0);
    float weight = 0.0;
    int left = lampsPerPoint;
    ivec3 slab = (ivec3(floor(clamp(point * slabsPerUnit, -536870912.0, 536870912.0))) & (slabCount - 1)) + ivec3(0, 1, 2) * slabCount;
    for (int group = 0; group < lampGroups && left > 0; group++) {
        ivec3 sets = slab + group * 3 * slabCount;
        uvec4 words = uvec4(lampSet(sets.x) & lampSet(sets.y) & lampSet(sets.z));
        for (int word = 0; word < 4; word++) {
            for (uint near = words[word]; near != 0u && left > 0; near &= near - 1u) {
                // GLSL ES 3.00 has no findLSB, but a power of two's exponent is the number of its bit.
                int lamp = firstLamp + group * lampsPerSet + word * 32 + (floatBitsToInt(float(near & ~(near - 1u))) >> 23) - 127;
                vec4 sphere = intBitsToFloat(texelFetch(lamps, tableTexel(lamp, 0), 0));
                vec3 to = (sphere.xyz - point) / sphere.w;
                float squared = dot(to, to);
                if (squared < 1.0) {
                    vec4 given = intBitsToFloat(texelFetch(lamps, tableTexel(lamp, 1), 0)) * (1.0 - squared) * (1.0 - squared);
                    light += given.rgb;
                    weight += given.a;
                    toward += to * given.a * inversesqrt(max(squared, 1.0 / 64.0));
                    left--;
                }
            }
        }
    }
    toward /= max(weight, 1e-30);
}
#endif
