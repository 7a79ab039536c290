uniform sampler2DArray atlas;

flat in ivec4 place;
flat in ivec4 grid;

// A Frame is one cell of a sheet. Its place and grid are as the vertex shader describes them.
struct Frame {
    ivec4 place, grid;
    ivec2 cell;
};

vec4 sampleAtlas(sampler2DArray sheets, ivec3 corner, vec2 inside) {
    return textureLod(sheets, vec3((vec2(corner.xy) + inside) / vec2(textureSize(sheets, 0).xy), corner.z), 0.0);
}

// sampleLevel samples one mip level of a frame. It finds the frame in the same way as mipmap.Layout.Frame.
vec4 sampleLevel(sampler2DArray sheets, Frame f, vec2 at, int level, bvec2 wraps) {
    ivec2 size = f.grid.xy >> level;
    ivec3 corner = ivec3(f.place.xy + f.cell * size, f.place.z);
    if (level > 0) {
        corner.xy += f.grid.zw * ivec2(f.grid.x, f.grid.y - (f.grid.y >> (level - 1)));
    }
    vec2 wanted = at * vec2(size), inside = clamp(wanted, vec2(0.5), vec2(size) - 0.5);
    if (f.place.w < 0) {
        // Where pixels' middles lie on the edges of texels, rounding would choose differently from one triangle to the next.
        inside = floor(inside + 1.0 / 8192.0) + 0.5;
    }
    vec4 texel = sampleAtlas(sheets, corner, inside);
#if defined(TILES) || defined(TILING)
    // Past the middle of its first or last row or column, an image that wraps blends into the opposite one.
    vec2 past = f.place.w < 0 ? vec2(0) : abs(wanted - inside) * vec2(wraps), opposite = vec2(size) - inside;
    if (past.y > 0.0) {
        texel = mix(texel, sampleAtlas(sheets, corner, vec2(inside.x, opposite.y)), past.y);
    }
#endif
#ifdef TILING
    if (past.x > 0.0) {
        vec4 across = mix(sampleAtlas(sheets, corner, vec2(opposite.x, inside.y)), sampleAtlas(sheets, corner, opposite), past.y);
        texel = mix(texel, across, past.x);
    }
#endif
    return texel;
}

// spanOf returns how much of the image's width and height this pixel spans.
vec2 spanOf(vec2 at) {
    vec2 dx = dFdx(at), dy = dFdy(at);
    return sqrt(dx * dx + dy * dy);
}

vec4 sampleFrame(sampler2DArray sheets, Frame f, vec2 at, vec2 span, bvec2 wraps) {
    float level = levelFor(span * vec2(f.grid.xy), f.place.w);
    vec4 texel = sampleLevel(sheets, f, at, int(level), wraps);
    if (fract(level) > 0.0) {
        texel = mix(texel, sampleLevel(sheets, f, at, int(level) + 1, wraps), fract(level));
    }
    return texel;
}
