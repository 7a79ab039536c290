uniform sampler2DArray atlas;

flat in ivec4 place;
flat in ivec4 grid;

vec4 sampleAtlas(ivec2 corner, vec2 inside) {
    return textureLod(atlas, vec3((vec2(corner) + inside) / vec2(textureSize(atlas, 0).xy), place.z), 0.0);
}

// sampleLevel samples one mip level of a frame. It finds the frame in the same way as mipmap.Layout.Frame.
vec4 sampleLevel(ivec2 cell, vec2 at, int level, bool tiled) {
    ivec2 size = grid.xy >> level;
    ivec2 corner = place.xy + cell * size;
    if (level > 0) {
        corner += grid.zw * ivec2(grid.x, grid.y - (grid.y >> (level - 1)));
    }
    vec2 wanted = at * vec2(size), inside = clamp(wanted, vec2(0.5), vec2(size) - 0.5);
    if (place.w < 0) {
        // Where pixels' middles lie on the edges of texels, rounding would choose differently from one triangle to the next.
        inside = floor(inside + 1.0 / 8192.0) + 0.5;
    }
    vec4 texel = sampleAtlas(corner, inside);
    // Past the middle of its first or last row, a tile blends into the opposite one.
    if (tiled && place.w >= 0 && wanted.y != inside.y) {
        texel = mix(texel, sampleAtlas(corner, vec2(inside.x, float(size.y) - inside.y)), abs(wanted.y - inside.y));
    }
    return texel;
}

float levelAt(vec2 at) {
    vec2 dx = dFdx(at), dy = dFdy(at);
    return levelFor(sqrt(dx * dx + dy * dy) * vec2(grid.xy), place.w);
}

vec4 sampleFrame(ivec2 cell, vec2 at, float level, bool tiled) {
    vec4 texel = sampleLevel(cell, at, int(level), tiled);
    if (fract(level) > 0.0) {
        texel = mix(texel, sampleLevel(cell, at, int(level) + 1, tiled), fract(level));
    }
    return texel;
}
