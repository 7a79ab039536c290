uniform vec4 eye;         // the viewer's position and 1, or in an orthographic view the rays' direction and 0
uniform vec4 cameraDepth; // see drawlist.Camera.Depth

// These must match the flags of styleRow in gpu/materials.go.
const int ribbonFlag = 1, tiledFlag = 2, ringFlag = 4, hidesFlag = 8, screenFlag = 16, multiplyFlag = 32, ownColorFlag = 64;
const int litFlag = 128, tilingFlag = 256, maskFlag = 512, erodeFlag = 1024, rampFlag = 2048, fillFlag = 4096;

vec3 direction(vec3 v) {
    float squared = dot(v, v);
    return squared > 1e-36 ? v * inversesqrt(squared) : vec3(0);
}

#ifdef SHADINGS
uniform isampler2D shadings; // of shadingRow, which is three items

// These are the texels of a shadingRow.
const int numbersPart = 0, edgePart = 1, timesPart = 2, placesPart = 3, ratesPart = 4, rateFractionsPart = 5;

ivec4 shadingBits(int material, int part) {
    return texelFetch(shadings, tableTexel(3 * material + part / 2, part % 2), 0);
}

vec4 shadingFloats(int material, int part) {
    return intBitsToFloat(shadingBits(material, part));
}
#endif
