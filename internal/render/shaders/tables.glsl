// Each item of these tables is two texels. Those that hold packed integers are integer textures, since a float texture might change their bits.
uniform isampler2D instances; // of drawlist.Instance
uniform isampler2D materials; // of materialRow
uniform sampler2D planes;     // of drawlist.Plane

// itemsPerRow must match shaders.ItemsPerRow.
const int itemsPerRow = 1024, texelsPerItem = 2;

ivec2 tableTexel(int item, int part) {
    return ivec2(item % itemsPerRow * texelsPerItem + part, item / itemsPerRow);
}

// narrowTexel is tableTexel for a table whose items are one texel each.
ivec2 narrowTexel(int item) {
    return ivec2(item % itemsPerRow, item / itemsPerRow);
}

// indexOf returns the index of an instance's plane or knot, given the bits of its angle. It repeats drawlist.Instance.Index.
int indexOf(int angleBits) {
    return angleBits - (1 << 23);
}

ivec2 unpackShorts(int word) {
    return ivec2(word, word >> 16) & 0xffff;
}

ivec4 unpackBytes(int word) {
    return ivec4(word, word >> 8, word >> 16, word >> 24) & 0xff;
}
