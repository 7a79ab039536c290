vec3 decoded(vec3 c) {
    return mix(c / 12.92, pow((max(c, 0.0) + 0.055) / 1.055, vec3(2.4)), step(0.04045, c));
}

vec3 encoded(vec3 c) {
    return mix(c * 12.92, 1.055 * pow(max(c, 1e-9), vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c));
}

// The game's depth and scene textures match its framebuffer pixel for pixel. A program declares only those that it reads, so that the other needn't be bound.
#if defined(SOFT) || defined(DISTORT)
uniform sampler2D depth;
uniform bool hasDepth;
uniform bool sceneDecoded; // true if sampling the scene decodes sRGB, but the target needs encoded values
uniform vec4 viewport;     // the viewport's lowest x and y, and then its highest
uniform float upward;      // the viewport's height, negative if its rows run down the picture
// A pixel's distance from the viewer is dot(distanceAbove, p) / dot(distanceBelow, p), where p is (x, y, depth, 1) in window coordinates.
uniform vec4 distanceAbove, distanceBelow;
uniform float nearDistance;

float sceneDistance(vec2 pixel) {
    vec4 window = vec4(pixel, texelFetch(depth, min(ivec2(pixel), textureSize(depth, 0) - 1), 0).x, 1);
    // With the far plane at infinity the divisor reaches 0.
    return dot(distanceAbove, window) / max(dot(distanceBelow, window), 1e-20);
}

float softness(float ownDistance, float soft) {
    vec2 fades = clamp(vec2(sceneDistance(gl_FragCoord.xy) - ownDistance, ownDistance - nearDistance) / soft, 0.0, 1.0);
    return fades.x * fades.y;
}
#endif

#ifdef DISTORT
uniform sampler2D scene;

// shiftedScene returns the scene's colour at an offset from this pixel, which is measured in viewport heights.
// If what lies there is in front of the sprite, it returns the unshifted colour, so that the foreground doesn't smear.
vec4 shiftedScene(vec2 shift, float ownDistance) {
    vec2 pixel = clamp(gl_FragCoord.xy + shift * vec2(abs(upward), upward), max(viewport.xy, 0.0) + 0.5, viewport.zw - 0.5);
    if (hasDepth && sceneDistance(pixel) < ownDistance) {
        pixel = gl_FragCoord.xy;
    }
    vec4 seen = textureLod(scene, pixel / vec2(textureSize(scene, 0)), 0.0);
    return sceneDecoded ? vec4(encoded(seen.rgb), seen.a) : seen;
}
#endif
