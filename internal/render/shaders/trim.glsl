// A sprite is drawn as an octagon around the texels that can show, and not as its whole quad. See package trim.
uniform sampler2D outlines; // of trim.Outline
uniform vec2 halfViewport;  // in pixels
uniform bool multisampled;
uniform float roundedAway; // the most that a sprite can add to or take from a pixel, in 255ths, and leave it as it is
uniform bool boxes; // true if an entry has only four vertices, so that no corner can be cut

// addsNothing reports whether a sprite of this colour leaves the picture as it is. Black shows only if it covers what is behind it.
bool addsNothing(vec4 tint, bool covers) {
    return tint.a == 0.0 || (!covers && tint.rgb == vec3(0));
}

// onScreen returns a point's or a direction's x and y in pixels from the viewport's middle, times w, and its w.
vec3 onScreen(vec4 clip) {
    return vec3(clip.xy * halfViewport, clip.w);
}

// largestStep returns the most that u and v change from one pixel to the next, anywhere on a quad. The arguments are its
// top left corner and its two sides, from onScreen. The result is huge, or not a number, if the quad is seen edge-on.
vec2 largestStep(vec3 corner, vec3 across, vec3 down) {
    // The rows of the inverse matrix give how u/w, v/w and 1/w change with the pixel.
    vec3 normal = cross(across, down);
    float scale = 1.0 / dot(normal, corner);
    vec2 u = cross(down, corner).xy * scale, v = cross(corner, across).xy * scale, inverse = normal.xy * scale;
    // A derivative may be measured between pixels that are just off the quad, and so further away than any of its corners.
    float farthest = corner.z + max(across.z, 0.0) + max(down.z, 0.0);
    float w = 1.0 / max(1.0 / farthest - 4.0 * length(inverse), 1e-30);
    return vec2(max(length(u), length(u - inverse)), max(length(v), length(v - inverse))) * w;
}

const int cutoffs = 9; // trim.Cutoffs

// cutoffFor returns which of a level's outlines to use, if no texel shows whose alpha is at most so many 255ths.
int cutoffFor(float unseen) {
    return unseen >= 1.0 ? min((floatBitsToInt(unseen) >> 23) - 126, cutoffs - 1) : 0;
}

// trimmed returns the u and v of a vertex. The eight make a triangle strip, in pairs from the top down, and any more repeat the last.
// first and second are where the outlines of the sprite's two frames start, with the cutoff added. lastLevel is negative for nearest sampling.
// warp is how far a mask may shift the image along each side.
vec2 trimmed(int vertex, int first, int second, vec2 texels, int lastLevel, vec2 perPixel, float warp) {
    vec4 sides = vec4(0, 0, 1, 1), cuts = vec4(0);
#ifndef UNTRIMMED
    if (first >= 0 && perPixel.x < 1.0 && perPixel.y < 1.0) {
        // This is the coarsest level that the fragment shader can read. The 2% allow for the rasteriser's rounding.
        int level = int(ceil(levelFor(perPixel * texels * 1.02, lastLevel) - 1e-4));
        first += level * cutoffs;
        second += level * cutoffs;
        vec4 box = max(texelFetch(outlines, tableTexel(first, 0), 0), texelFetch(outlines, tableTexel(second, 0), 0));
        vec4 corners = max(texelFetch(outlines, tableTexel(first, 1), 0), texelFetch(outlines, tableTexel(second, 1), 0));
        if (box.x + box.z < 0.0) {
            return vec2(0);
        }
        // With multisampling, a pixel whose middle shows must be covered out to its corners. Without it, only rounding needs room.
        // Pixel art gets a whole pixel, which keeps its vertices on the same grid as the quad's corners.
        vec2 margin = (lastLevel < 0 ? 1.0 : multisampled ? 0.75 : 0.05) * perPixel + warp;
        sides = min(box + margin.xyxy, sides);
        cuts = sides.xzxz + sides.yyww - corners - (margin.x + margin.y);
        // A cut of only a pixel or two would save nothing, and its thin triangle would have poor derivatives.
        cuts *= boxes ? vec4(0) : step(2.0 * max(perPixel.x, perPixel.y), cuts);
    }
#endif
    int row = min((vertex >> 1) * (boxes ? 3 : 1), 3);
    bool right = (vertex & 1) == 1 || vertex > 7, bottom = row > 1;
    float cut = bottom ? (right ? cuts.w : cuts.z) : (right ? cuts.y : cuts.x);
    vec2 inward = row == 0 || row == 3 ? vec2(cut, 0) : vec2(0, cut);
    if (lastLevel < 0) {
        inward = floor(inward * texels + 1e-3) / texels;
    }
    vec2 reach = vec2(right ? sides.z : sides.x, bottom ? sides.w : sides.y) - inward;
    return reach * vec2(right ? 1 : -1, bottom ? 1 : -1);
}
